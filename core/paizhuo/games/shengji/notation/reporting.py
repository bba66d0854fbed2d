"""Reports what happened."""

from paizhuo.games.shengji.events import (
    AnyEvent,
    ShengjiKittyMoved,
    ShengjiKittyOffered,
    ShengjiKittyStolen,
    ShengjiLevelsSpilled,
    ShengjiSpillingOpened,
    ShengjiTrumpSettled,
)
from paizhuo.games.shengji.notation.scores import count_of_levels, people
from paizhuo.games.shengji.notation.showing import failed_throw, numbered, taking_the_kitty, turning
from paizhuo.games.shengji.notation.writing import write_call, write_calls, write_trump
from paizhuo.games.shengji.options import ShengjiOptions
from paizhuo.notation.card_names import count_of_cards, count_of_points, write_cards, write_rank
from paizhuo.notation.contract import SeatNames
from paizhuo.notation.phrases import clauses, joined, labelled, phrase
from paizhuo.text import Text

_WITH_CALL = {
    "friend_joined": Text("{who} plays the {call} and joins the dealer", "{who} 打出{call}，成为庄家的朋友"),
    "call_wasted": Text(
        "{who} plays the {call}, but is on the dealer's side already",
        "{who} 打出{call}，但已在庄家一方，这一叫作废",
    ),
    "call_lost": Text(
        "{who}'s copies do not count, so the {call} can no longer come",
        "{who} 出的不算，{call} 已经凑不出来，这一叫作废",
    ),
}
_WITH_LEVELS = {
    "levels_offered": Text("{who} offers {other} {levels}", "{who} 要送 {other} {levels}"),
    "levels_accepted": Text(
        "{other} accepts from {who}, and rises {levels}", "{other} 接受 {who} 送级，升 {levels}"
    ),
    "levels_refused": Text("{other} refuses {levels} from {who}", "{other} 拒绝了 {who} 送的 {levels}"),
    "levels_lowered": Text("{who} lowers {other} by {levels}", "{who} 让 {other} 降 {levels}"),
}


def event(options: ShengjiOptions, event: AnyEvent, names: SeatNames) -> Text:
    match event["type"]:
        case "cards_dealt":
            dealer = event["dealer"]
            dealt = phrase(
                "Cards dealt at level {level}", "发牌，本局打 {level}", level=write_rank(event["level"])
            )
            return clauses([dealt, None if dealer is None else _deals(names[dealer])])
        case "trump_settled":
            return _trump_settled(event, names)
        case "kitty_taken" | "kitty_buried":
            return _kitty_moved(event, names)
        case "theft_opened" | "kitty_kept" | "kitty_stolen":
            return _theft(event, names)
        case "cards_played":
            cards = write_cards(event["cards"])
            return phrase("{who} plays {cards}", "{who} 出 {cards}", who=names[event["seat"]], cards=cards)
        case "throw_failed":
            return failed_throw(options, names[event["seat"]], event["cards"])
        case "trick_won":
            won = phrase("{who} takes the trick", "{who} 这一轮最大", who=names[event["seat"]])
            points = phrase("with {points} points", "得 {points} 分", points=event["points"])
            return clauses([won, points if event["points"] else None])
        case "friends_called":
            calls = write_calls(event["friends"])
            return phrase(
                "{who} calls {calls}", "{who} 叫朋友：{calls}", who=names[event["seat"]], calls=calls
            )
        case "friend_joined" | "call_wasted" | "call_lost":
            call = write_call(event["card"], event["nth"])
            return phrase(*_WITH_CALL[event["type"]], who=names[event["seat"]], call=call)
        case "spilling_opened":
            return _spilling_opened(event, names)
        case "levels_dropped":
            levels = count_of_levels(event["count"])
            return phrase(
                "{who} lets {levels} go", "{who} 放弃多出的 {levels}", who=names[event["seat"]], levels=levels
            )
        case _:
            return _levels_spilled(event, names)


def _trump_settled(event: ShengjiTrumpSettled, names: SeatNames) -> Text:
    if event["seat"] is None:
        shown = turning(event["turned"]) if "turned" in event else Text("Nobody declares", "无人亮主")
    else:
        shown = phrase(
            "{who} declares {cards}",
            "{who} 亮 {cards}",
            who=names[event["seat"]],
            cards=write_cards(event["cards"]),
        )
    return labelled(shown, clauses([write_trump(event["trump"]), _deals(names[event["dealer"]])]))


def _theft(event: ShengjiKittyOffered | ShengjiKittyStolen, names: SeatNames) -> Text:
    if event["type"] == "kitty_stolen":
        return labelled(taking_the_kitty(names[event["seat"]], event["cards"]), write_trump(event["trump"]))
    if event["type"] == "kitty_kept":
        return Text("Nobody takes the kitty", "没有人炒地皮")
    return Text("The others say in private whether they take the kitty", "其他各家请私聊回复：炒还是不炒")


def _kitty_moved(event: ShengjiKittyMoved, names: SeatNames) -> Text:
    who, count = names[event["seat"]], count_of_cards(event["count"])
    if event["type"] == "kitty_taken":
        moved = phrase("{who} takes the kitty of {count}", "{who} 拿起 {count}底牌", who=who, count=count)
    else:
        moved = phrase("{who} buries {count}", "{who} 扣下 {count}底牌", who=who, count=count)
    return labelled(moved, write_cards(event["cards"])) if "cards" in event else moved


def _spilling_opened(event: ShengjiSpillingOpened, names: SeatNames) -> Text:
    spare = (
        phrase(
            "{who} is stopped at must-play {level}, with {levels} to spill",
            "{who} 停在必打的 {level}，盈爆 {levels}",
            who=numbered(seat, names),
            level=write_rank(event["levels"][seat]),
            levels=count_of_levels(count),
        )
        for seat, count in enumerate(event["spare"])
        if count
    )
    return phrase(
        "Attackers {points}; won by {winners}. {spare}",
        "闲家得 {points}，{winners} 获胜。{spare}",
        points=count_of_points(event["attacker_points"]),
        winners=people(event["winners"], names),
        spare=joined(spare, "; ", "；"),
    )


def _levels_spilled(event: ShengjiLevelsSpilled, names: SeatNames) -> Text:
    who, other = names[event["seat"]], names[event["to"]]
    return phrase(*_WITH_LEVELS[event["type"]], who=who, other=other, levels=count_of_levels(event["count"]))


def _deals(who: Text) -> Text:
    return phrase("{who} is the dealer", "{who} 坐庄", who=who)
