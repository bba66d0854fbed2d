"""A notice as a phone shows it."""

from datetime import datetime
from typing import NamedTuple

from paizhuo.games import load_game
from paizhuo.notation.phrases import phrase
from paizhuo.text import Text
from paizhuo.times import DAY
from paizhuo_api.notify.channels.contract import Parcel
from paizhuo_api.service.ids import digest

_TITLE = Text("Paizhuo", "牌桌")
_BODIES = {
    "turn": Text("It is your turn.", "轮到你了。"),
    "reminder": Text("Time is running out. The bot will move for you.", "快要超时了，超时后由机器人代打。"),
    "deal_ended": Text("Deal {deal} is over.", "第 {deal} 局结束了。"),
    "finished": Text("The match is over. See who won.", "这桌打完了，来看看结果吧。"),
    "abandoned": Text("The table has been abandoned.", "这桌已经解散了。"),
    "rematch": Text("You are invited to a rematch.", "有人邀请你再来一桌。"),
    "autoplay": Text(
        "You missed two turns, so the bot is playing for you. Open the table to take over.",
        "你连续两次超时，现在由机器人代打。打开牌桌即可收回。",
    ),
    "asleep": Text(
        "Nobody is playing, so the clocks have stopped. Come back within 30 days to carry on.",
        "没有人在打，计时已暂停。30 天内回来可以接着打。",
    ),
    "challenge_closed": Text(
        "The challenge has closed. You are number {rank} of {entrants}.",
        "同牌赛截止了，你在 {entrants} 人中排第 {rank}。",
    ),
    "resumed": Text("The pause is over, and the clocks run again.", "暂停结束，重新开始计时。"),
    "removed": Text("You have been removed from the table.", "你已被请离这桌。"),
    "nudge": Text("The others are waiting for you.", "有人催你了，大家在等你。"),
    "test": Text("Notices will arrive here.", "通知已开通，以后会发到这里。"),
}
_PROPOSED = {
    "pause": Text("to pause", "暂停"),
    "resume": Text("to resume play", "继续"),
    "end": Text("to end the match now", "解散"),
    "clock": Text("to change the clock", "改时限"),
    "remove": Text("to remove a player", "请人离桌"),
    "substitute": Text("to seat a substitute", "替补入座"),
}
_OUTCOMES = {
    None: Text("There is a proposal {what}. Do you agree?", "有人提议{what}，等你表决。"),
    "passed": Text("The proposal {what} has passed.", "{what}的提议通过了。"),
    "refused": Text("The proposal {what} was refused.", "{what}的提议被否决了。"),
    "withdrawn": Text("The proposal {what} was withdrawn.", "{what}的提议撤回了。"),
    "lapsed": Text(
        "The proposal {what} has lapsed: not everyone answered.", "{what}的提议过期了，有人没表态。"
    ),
    "dropped": Text("The proposal {what} no longer applies.", "{what}的提议作废了。"),
}
_AT_AN_ENTRY = {
    "reminder": Text(
        "The challenge closes in an hour, and your deal is unfinished.", "同牌赛一小时后截止，你还没打完。"
    ),
    "finished": Text("You have finished the challenge. See where you stand.", "同牌赛打完了，来看看排名吧。"),
    "abandoned": Text("Your deal in the challenge has ended unfinished.", "你的同牌赛没有打完就结束了。"),
}


class Alert(NamedTuple):
    title: str
    body: str
    seconds_to_live: int
    collapse_id: str
    """An alert replaces an undelivered one with the same id."""


def alert_for(parcel: Parcel, now: int) -> Alert:
    notice = parcel.payload
    title = load_game(notice["game"]).name if notice["game"] else _TITLE
    if "proposal" in notice:
        body = phrase(*_OUTCOMES[notice.get("outcome")], what=_PROPOSED[notice["about"]])
    else:
        bodies = _BODIES | _AT_AN_ENTRY if "challenge" in notice else _BODIES
        body = bodies[notice.get("status", notice["type"])]
    ends = int(datetime.fromisoformat(notice["deadline"]).timestamp()) if "deadline" in notice else now + DAY
    # Deliveries can overtake each other, so the end of a deal must never replace a turn.
    kind = "decision" if "decision" in notice else notice["type"]
    collapse_id = digest(f"{parcel.subscription.address} {notice['table']} {kind}")[:32]
    return Alert(
        title.say(parcel.lang), body.say(parcel.lang).format_map(notice), max(ends - now, 1), collapse_id
    )
