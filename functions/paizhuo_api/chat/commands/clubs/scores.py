"""`standings`, `stats` and `recent results`."""

from datetime import date, timedelta
from itertools import islice

from paizhuo.games import GAME_IDS, load_game
from paizhuo.notation.phrases import labelled, lines, phrase, spaced
from paizhuo.text import Text
from paizhuo_api.chat.commands.clubs.which_club import HANDLE, club_to_show
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.reading.club_words import Board, read_board
from paizhuo_api.chat.wording import club as wording
from paizhuo_api.chat.wording.names import called
from paizhuo_api.chat.wording.notes import Choice
from paizhuo_api.service.clubs.club_items import Club
from paizhuo_api.service.clubs.standing_items import ALL_TIME, Standing, month_of
from paizhuo_api.service.clubs.standings import ResultsQuery, WhichStandings, all_standings, read_results
from paizhuo_api.service.clubs.views import clubs_of

LINES = 10
"""Of standings in one game, and of results."""
LINES_AMONG_GAMES = 5
MOST_CLUBS_TOLD = 5

STANDINGS = Text("standings", "排行榜")
RESULTS = Text("recent results", "对局记录")
_STATS = Text("stats", "战绩")
_LAST_DEAL = Text("last deal", "上一局")
_THIS_MONTH = Text("this month", "本月")
_CHALLENGES = Text("challenges", "同牌赛")
_NOTHING_YET = Text("No table has been finished yet.", "还没有打完的牌桌。")


def standings(speaker: Speaker) -> Effect:
    board = read_board(speaker.command.text)
    club = club_to_show(speaker, board.other_words, _asking_for(board))
    month = board.month or _month_before(month_of(club, speaker.ctx.now()), board.months_ago)
    size = LINES if board.game_id else LINES_AMONG_GAMES
    start, told, further = (board.page - 1) * size, list[Text](), list[Board]()
    for game_id in [board.game_id] if board.game_id else GAME_IDS:
        by = "challenge_points" if board.by_challenges else "rating"
        which = WhichStandings.model_validate({"game": game_id, "month": month, "by": by})
        if rows := list(islice(all_standings(speaker.ctx, club.id, which), start, start + size + 1)):
            told += [load_game(game_id).name, *map(wording.standing_line, rows[:size])]
        if len(rows) > size:
            further.append(board._replace(game_id=game_id, page=board.page + 1 if board.game_id else 1))
    title = wording.heading(club, STANDINGS, month, _CHALLENGES if board.by_challenges else None)
    more = [
        phrase("For more, type “{next}”.", "发送“{next}”看更多。", next=_asking_for(each)) for each in further
    ]
    other = board._replace(month=None, months_ago=None if month else 0, page=1)
    handle = None if speaker.room else club.id[:HANDLE]
    choices = [Choice(_asking_for(each), spaced([_asking_for(each), handle])) for each in (*further, other)]
    nobody = Text("Nobody has a result here yet.", "这里还没有成绩。")
    return Effect([speaker.here(lines([title, *(told or [nobody]), *more[:1]]), choices=choices)])


def is_standings_chatter(speaker: Speaker) -> bool:
    return speaker.may_be_chatting and bool(read_board(speaker.command.text).other_words)


def stats(speaker: Speaker) -> Effect:
    """A room is told only of what was played there."""
    games = [speaker.command.game_id] if speaker.command.game_id else list(GAME_IDS)
    name = called(speaker.player.name)
    if speaker.room:
        title = phrase("{who}’s record in this group:", "{who} 在本群的战绩：", who=name)
        told = _own_lines(speaker, speaker.club, games) if speaker.club else []
    else:
        title = Text("Your record at all tables:", "你在所有牌桌的战绩：")
        records = {each: wording.record(**totals) for each, totals in speaker.player.totals.items()}
        told = [labelled(load_game(each).name, record) for each in games if (record := records.get(each))]
        for club in clubs_of(speaker.ctx, speaker.id)[:MOST_CLUBS_TOLD]:
            if own := _own_lines(speaker, club, games):
                told += [wording.heading(club), *own]
    offered = (STANDINGS, RESULTS) if told else (_LAST_DEAL,)
    none = Text(
        "No finished table yet. For the score at one in play, type “last deal”.",
        "还没有打完的牌桌。想看正在打的这桌的比分，请发送“上一局”。",
    )
    return Effect([speaker.here(lines([title, *(told or [none])]), choices=[Choice(c, c) for c in offered])])


def results(speaker: Speaker) -> Effect:
    club = club_to_show(speaker, speaker.command.rest, RESULTS)
    found = read_results(speaker.ctx, club.id, ResultsQuery(game=speaker.command.game_id))["results"]
    told = [wording.result_line(club, result) for result in found[:LINES]] or [_NOTHING_YET]
    text = lines([wording.heading(club, RESULTS), *told])
    return Effect([speaker.here(text, choices=[Choice(each, each) for each in (STANDINGS, _STATS)])])


def _own_lines(speaker: Speaker, club: Club, games: list[str]) -> list[Text]:
    periods = {ALL_TIME: None, month_of(club, speaker.ctx.now()): _THIS_MONTH}
    wanted = [
        Standing(club_id=club.id, player_id=speaker.id, game=g, period=p) for g in games for p in periods
    ]
    found = {each.key: each for each in Standing.find_many(speaker.ctx, [each.key for each in wanted])}
    return [
        wording.own_line(spaced([load_game(each.game).name, periods[each.period]]), found[each.key])
        for each in wanted
        if each.key in found
    ]


def _month_before(month: str, months_ago: int | None) -> str | None:
    if months_ago is None:
        return None
    return f"{date.fromisoformat(f'{month}-01') - timedelta(days=months_ago):%Y-%m}"


def _asking_for(board: Board) -> Text:
    game = Text(board.game_id, load_game(board.game_id).name.zh) if board.game_id else None
    month = board.month or {None: None, 0: _THIS_MONTH, 1: Text("last month", "上月")}[board.months_ago]
    page = phrase("page {page}", "第{page}页", page=board.page) if board.page > 1 else None
    return spaced([STANDINGS, game, month, _CHALLENGES if board.by_challenges else None, page])
