"""What is said of a challenge. While it is open, a room hears who has finished and never a score."""

from collections.abc import Mapping

from paizhuo.games import load_game, load_notation
from paizhuo.notation.phrases import clauses, labelled, lines, listed, phrase, signed, spaced
from paizhuo.text import Text
from paizhuo_api.chat.wording import house_rules
from paizhuo_api.chat.wording.names import called
from paizhuo_api.chat.wording.notes import Choice
from paizhuo_api.chat.wording.public import rough_span
from paizhuo_api.service.challenges.daily import Daily
from paizhuo_api.service.challenges.items import Challenge, Entry
from paizhuo_api.service.challenges.ranking import Ranking
from paizhuo_api.service.challenges.views import beside_par, place_of, share_line

LINES = 20

_ACCEPT = Text("take the challenge", "应战")
_RANKING = Text("challenge ranking", "挑战排名")
_DELETED = Text("(deleted)", "（已注销）")
_REPLAYS = Text(
    "To see how the others played it, type “link” and open the challenge on the page.",
    "想看别人是怎么打的，发送“网页”，在网页上打开这场同牌赛。",
)


def title(challenge: Challenge) -> Text:
    kind = Text("daily challenge", "每日同牌赛") if challenge.daily else Text("challenge", "同牌赛")
    game = load_game(challenge.deal.game_id).name
    return phrase("{game} {kind} {code}", "{game}{kind} {code}", game=game, kind=kind, code=challenge.code)


def accepting(challenge: Challenge) -> Choice:
    return Choice(_ACCEPT, spaced([_ACCEPT, challenge.code]))


def asking_for_ranking(challenge: Challenge) -> Choice:
    return Choice(_RANKING, spaced([_RANKING, challenge.code]))


def opening(challenge: Challenge, now: int, *, in_room: bool) -> Text:
    deal, game = challenge.deal, load_game(challenge.deal.game_id)
    options = game.forms.options.from_stored(deal.options)
    about = Text(
        "Everyone plays the same deal once, in the same seat against the same experts, whenever they like. "
        "The best score wins. It closes in {span}.",
        "每人用同一副牌、同一个座位，和同样的高手机器人打一局，随时可打，得分高的赢。{span}后截止。",
    )
    if in_room:
        how = Text("Type “{accept}” to play it in private.", "发送“{accept}”，私聊里打。")
    else:
        how = Text(
            "You and your friends play it with “{accept} {code}”.", "你和朋友发送“{accept} {code}”就能打。"
        )
    return lines(
        [
            labelled(title(challenge), load_notation(deal.game_id).write_options(options)),
            house_rules.explained(options, house_rules.names_of(options.house_rules(but=game.one_deal))),
            phrase(*about, span=rough_span(challenge.closes_at - now)),
            phrase(*how, accept=_ACCEPT, code=challenge.code),
        ]
    )


def finish_for_room(ranking: Ranking, name: str) -> Text:
    return phrase(
        "{who} has finished the {title}. Finished so far: {count}.",
        "{who} 打完了{title}，已有 {count} 人完成。",
        who=called(name),
        title=title(ranking.challenge),
        count=ranking.finishers,
    )


def progress(ranking: Ranking, names: Mapping[str, str], now: int) -> Text:
    """For those who may not see the scores yet."""
    done = [_name(entry, names) for entry in ranking.entries if entry.score is not None][:LINES]
    return lines(
        [
            title(ranking.challenge),
            labelled(Text("Finished", "已完成"), listed(done)) if done else None,
            phrase(
                "The ranking comes in {span}, or to you in private once you have finished.",
                "排名 {span}后公布；自己打完就能私聊看到。",
                span=rough_span(ranking.challenge.closes_at - now),
            ),
        ]
    )


def standings(ranking: Ranking, names: Mapping[str, str]) -> Text:
    heading = Text("final ranking", "最终排名") if ranking.is_closed else Text("ranking so far", "当前排名")
    rows = [_row(ranking, entry, names) for entry in ranking.best_first()[:LINES]]
    more = len(ranking.entries) - len(rows)
    return lines(
        [
            labelled(title(ranking.challenge), heading),
            *(rows or [Text("Nobody entered.", "没有人参加。")]),
            phrase("… and {more} more", "……还有 {more} 人", more=more) if more else None,
            None if ranking.par is None else labelled(Text("The expert", "高手的成绩"), signed(ranking.par)),
        ]
    )


def own_result(ranking: Ranking, entry: Entry) -> Text:
    if entry.score is None:
        last = Text("You did not finish it, so you rank last.", "你没有打完，排在最后。")
        return lines([labelled(title(ranking.challenge), Text("closed", "已截止")), last])
    score = phrase("Your score is {score}", "你的得分 {score}", score=signed(entry.score))
    has_points = ranking.is_closed and ranking.challenge.club_id
    points = (
        phrase("challenge points +{n}", "同牌赛积分 +{n}", n=ranking.points(entry)) if has_points else None
    )
    return lines(
        [
            title(ranking.challenge),
            clauses([score, place_of(ranking, entry), beside_par(entry.score, ranking.par), points]),
            _REPLAYS,
            Text("This line gives away no card, so you can pass it on:", "下面这行不透露牌，可以转发："),
            share_line(ranking, entry),
        ]
    )


def daily_settings(daily: Daily | None, zone: Text | None) -> Text:
    if daily is None or zone is None:
        return Text(
            "There is no daily challenge. An admin can type “daily challenge shengji 8pm London”.",
            "还没有每日同牌赛。管理员可以发送“每日挑战 升级 晚上8点 北京时间”来开启。",
        )
    when = phrase(
        "The daily challenge is {game}, at {hour}:00, {zone}.",
        "每日同牌赛：{game}，每天 {hour}:00（{zone}）开始。",
        game=load_game(daily.game).name,
        hour=daily.hour,
        zone=zone,
    )
    stopped = Text(
        "It has stopped, since nobody played for a week. Set it again to go on.",
        "一周没有人参加，已自动停止；重新设置即可继续。",
    )
    return lines(
        [
            when,
            Text("To stop it: “daily challenge off”.", "停止请发送“每日挑战 关”。")
            if daily.opens_at
            else stopped,
        ]
    )


def _row(ranking: Ranking, entry: Entry, names: Mapping[str, str]) -> Text:
    rank, name = ranking.rank(entry), _name(entry, names)
    unscored = Text("unfinished", "未打完") if entry.ended or ranking.is_closed else Text("playing", "正在打")
    return spaced(
        [
            f"{rank}." if rank else "–",
            labelled(name, unscored if entry.score is None else signed(entry.score)),
        ]
    )


def _name(entry: Entry, names: Mapping[str, str]) -> Text | str:
    name = names.get(entry.player_id or "")
    return called(name) if name else _DELETED
