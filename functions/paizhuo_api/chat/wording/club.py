"""What is said of a club: its standings, results, rules and tables."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from paizhuo.games import load_game, load_notation
from paizhuo.notation.phrases import (
    clauses,
    counted,
    joined,
    labelled,
    lines,
    listed,
    noted,
    phrase,
    signed,
    spaced,
)
from paizhuo.table.model import Table
from paizhuo.text import Text
from paizhuo_api.chat.reading.tags import tag
from paizhuo_api.chat.wording import public
from paizhuo_api.chat.wording.names import called, seat_names, shown
from paizhuo_api.service.clubs.club_items import Club
from paizhuo_api.service.clubs.standing_items import Standing
from paizhuo_api.service.clubs.standings import ClubResult, ResultSeatView, StandingRow


def heading(club: Club, *parts: Text | str | None) -> Text:
    return joined([shown(club.name), *parts], " · ", " · ")


def record(tables: int, wins: int, score: int) -> Text | None:
    en, zh = "won {wins} of {tables}, score {score}", "{tables} 桌 {wins} 胜，得分 {score}"
    return phrase(en, zh, tables=tables, wins=wins, score=signed(score)) if tables else None


def standing_line(row: StandingRow) -> Text:
    rating = _rating(row["rating"]) if row["rated"] else None
    figures = [rating, record(row["tables"], row["wins"], row["score"]), _points(row["challenge_points"])]
    return labelled(spaced([f"{row['rank']}.", called(row["name"])]), clauses(figures))


def own_line(label: Text, standing: Standing) -> Text:
    rating = _rating(standing.rating.shown) if standing.rated else None
    figures = [
        rating,
        record(standing.tables, standing.wins, standing.score),
        _points(standing.challenge_points),
    ]
    return labelled(label, clauses(figures))


def result_line(club: Club, result: ClubResult) -> Text:
    day = datetime.fromisoformat(result["ended_at"]).astimezone(ZoneInfo(club.time_zone))
    when = Text(f"{day.day} {day:%b}", f"{day.month}月{day.day}日")
    seats = sorted(result["seats"], key=lambda seat: (not seat["won"], -seat["score"]))
    return labelled(spaced([when, load_game(result["game"]).name]), listed(map(_seat_result, seats)))


def house_rules(club: Club, game_ids: Sequence[str]) -> Text:
    return lines(labelled(load_game(game_id).name, _rules(club, game_id)) for game_id in game_ids)


def table_line(table: Table) -> Text:
    """A lobby's line holds its code, so it is for the club's room and its members."""
    names = listed(seat_names(table)[number] for number in table.taken)
    if table.status == "waiting":
        stage = phrase("to sit, “join {code}”", "发送“加入 {code}”入座", code=table.code)
    else:
        stage = phrase("deal {deal}", "第 {deal} 局", deal=table.deal.number)
    return labelled(spaced([tag(table), table.game.name]), noted(names, stage))


def _rules(club: Club, game_id: str) -> Text:
    rules = club.rules_for(game_id)
    options = load_notation(game_id).write_options(load_game(game_id).read_options(rules.options))
    return public.terms(options, rules.clock, quick_play=rules.quick_play, hints=rules.hints)


def _rating(rating: int) -> Text:
    return phrase("rated {rating}", "等级分 {rating}", rating=rating)


def _points(points: int) -> Text | None:
    en = counted(points, "challenge point", "").en
    return Text(en, f"同牌赛 {points} 分") if points else None


def _seat_result(seat: ResultSeatView) -> Text:
    nobody = Text("Bot", "机器人") if seat["bot"] else Text("Former player", "已注销")
    fate = Text("won", "胜") if seat["won"] else Text("left", "中途离桌") if seat["left"] else None
    line = spaced([called(seat["name"]) if seat["name"] else nobody, signed(seat["score"])])
    return noted(line, fate) if fate else line
