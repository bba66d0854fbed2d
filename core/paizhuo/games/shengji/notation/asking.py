"""What a seat is asked, and the answers that are worth a button."""

from collections.abc import Iterator

from paizhuo.games.shengji.actions import Action, ShengjiDeclare, ShengjiSpill
from paizhuo.games.shengji.decisions import ShengjiSight, duty_in, order_in
from paizhuo.games.shengji.forms import (
    ShengjiDeclareDecision,
    ShengjiPlayDecision,
    ShengjiSeatLevel,
    ShengjiSpillDecision,
)
from paizhuo.games.shengji.notation.scores import points_and_rise, rise_of
from paizhuo.games.shengji.notation.writing import write_call, write_suit
from paizhuo.games.shengji.order import Order
from paizhuo.games.shengji.refusals import must_follow_shape
from paizhuo.games.shengji.tricks.following import Duty, fills, follow_with
from paizhuo.games.shengji.tricks.leading import parts_of
from paizhuo.notation.card_names import count_of_cards, write_cards, write_rank
from paizhuo.notation.contract import MOST_CHOICES
from paizhuo.notation.phrases import clauses, counted, joined, labelled, lines, listed, phrase
from paizhuo.text import Text

_PASS: Action = {"type": "pass"}
_OWN_COPIES = Text("Copies that your side plays are not counted.", "自家出的不算在内。")


def prompt(sight: ShengjiSight) -> Text:
    decision = sight.decision
    match decision["kind"]:
        case "declare" if sight.view["phase"] == "theft":
            return _theft_prompt(decision)
        case "declare" if decision["declarations"]:
            return phrase(
                "The level is {level}. Declare {offers}, or pass.",
                "本局打 {level}。你可以亮 {offers}，或者不亮。",
                level=write_rank(sight.view["level"]),
                offers=_offers(decision),
            )
        case "declare":
            return Text("You have nothing to declare: pass.", "你没有可亮的牌，请发“不亮”。")
        case "bury" if "thefts" in sight.view:
            en, zh = "You have taken the kitty: bury {cards}.", "你炒到了地皮，请重新扣 {cards}底牌。"
            return phrase(en, zh, cards=count_of_cards(decision["count"]))
        case "bury":
            return phrase(
                "You are the dealer: bury {cards}.",
                "你坐庄，请扣 {cards}底牌。",
                cards=count_of_cards(decision["count"]),
            )
        case "call":
            asked = phrase(
                "Call {friends}, each as a copy (1 to {copies}) of a side-suit card, such as {example}.",
                "请叫 {friends}：写明哪张副牌的第几张（1 到 {copies}），如 {example}。",
                friends=counted(decision["count"], "friend", "个朋友"),
                copies=decision["copies"],
                example=write_call(decision["cards"][0], 1),
            )
            return joined([asked, _OWN_COPIES if sight.options.skip_own_copies else None], " ", "")
        case "spill":
            return lines([_score_so_far(sight), _spill_prompt(decision)])
        case "gift":
            return phrase(
                "Seat {giver} offers you {levels}, and you would be at {level}. Accept, or pass.",
                "{giver}号要送你 {levels}，接受后你打 {level}。请发“接受”或“拒绝”。",
                giver=decision["giver"] + 1,
                levels=counted(decision["count"], "level", "级"),
                level=write_rank(decision["level"]),
            )
        case "play":
            return _play_prompt(sight, decision)


def choices(sight: ShengjiSight) -> list[Action]:
    """Burying and calling have too many answers for buttons."""
    decision = sight.decision
    match decision["kind"]:
        case "declare":
            strongest = decision["declarations"][1 - MOST_CHOICES :]
            return [*(ShengjiDeclare(type="declare", cards=each["cards"]) for each in strongest), _PASS]
        case "spill":
            seats = [each["seat"] for each in (*decision["offer"], *decision["lower"])]
            return [*(ShengjiSpill(type="spill", to=seat) for seat in seats), _PASS]
        case "gift":
            return [{"type": "accept"}, _PASS]
        case "play":
            order, duty = order_in(sight), duty_in(decision)
            plays = _follows(order, duty) if duty else _leads(order, sight)
            different = dict.fromkeys(tuple(order.for_display(cards)) for cards in plays)
            return [{"type": "play", "cards": list(cards)} for cards in list(different)[:MOST_CHOICES]]
    return []


def _offers(decision: ShengjiDeclareDecision) -> Text:
    return joined((write_cards(each["cards"]) for each in decision["declarations"]), " / ", " / ")


def _theft_prompt(decision: ShengjiDeclareDecision) -> Text:
    if not decision["declarations"]:
        return Text(
            "You cannot take the kitty: pass. Everyone is asked, so that nobody can tell.",
            "你没有能炒地皮的牌，请发“不炒”。每家都要问，别人才看不出来。",
        )
    return phrase(
        "Take the kitty? Declare {offers} to change trump and bury again, or pass.",
        "要炒地皮吗？你可以用 {offers} 改主、重新扣底。请发“炒”或“不炒”。",
        offers=_offers(decision),
    )


def _leads(order: Order, sight: ShengjiSight) -> list[list[str]]:
    """Whole runs and groups, the largest first, and then single cards from each end of each suit."""
    suits = sight.view["suits"]
    parts = [part for suit in suits for part in parts_of(order, suit["suit"], suit["cards"])]
    groups = [list(part.cards) for part in sorted(parts, reverse=True) if len(part.cards) > 1]
    ends = [[suit["cards"][end]] for suit in suits for end in (0, -1)]
    return groups[: MOST_CHOICES - len(ends)] + ends + [[card] for card in sight.view["hand"]]


def _follows(order: Order, duty: Duty) -> Iterator[list[str]]:
    """From the lowest cards, then from the highest, and then each stretch of the hand that follows."""
    highest_first = sorted(
        duty.choices, key=lambda card: (order.suit[card] == "trump", order.rank[card]), reverse=True
    )
    yield follow_with(order, duty, highest_first[::-1])
    yield follow_with(order, duty, highest_first)
    wanted = duty.size - len(duty.required)
    for start in reversed(range(len(highest_first) - wanted + 1)):
        stretch = highest_first[start : start + wanted]
        if fills(order, duty.suit, duty.shapes, stretch):
            yield [*duty.required, *stretch]


def _play_prompt(sight: ShengjiSight, decision: ShengjiPlayDecision) -> Text:
    duty, trick = duty_in(decision), sight.view["trick"]
    if "leads" in decision:
        return Text("Your lead: play one card, group or run.", "轮到你先出，这桌不许甩牌。")
    if duty is None or trick is None:
        return Text("Your lead: play cards of one suit.", "轮到你先出，请出同一门花色的牌。")
    parts = {"suit": write_suit(duty.suit), "count": count_of_cards(duty.size)}
    if len(duty.required) == duty.size:
        owed = phrase("You must play {cards}.", "只能出 {cards}。", cards=write_cards(duty.required))
    elif duty.required:
        rest = duty.size - len(duty.required)
        owed = phrase(
            "Play {cards} and any {rest} more.",
            "请出 {cards}，再任垫 {rest} 张。",
            cards=write_cards(duty.required),
            rest=rest,
        )
    elif order_in(sight).suit[duty.choices[0]] != duty.suit:
        owed = phrase("You have no {suit}: play any {count}.", "你没有 {suit}，可以任出 {count}。", **parts)
    else:
        owed = phrase("Follow with {count} in {suit}.", "请跟 {count} {suit}。", **parts)
    led = phrase("{cards} led.", "首家出 {cards}。", cards=write_cards(trick["plays"][0]["cards"]))
    shapes = must_follow_shape(duty.suit, duty.shapes).text if any(duty.shapes) else None
    return joined([led, owed, shapes], " ", "")


def _score_so_far(sight: ShengjiSight) -> Text | None:
    if not (spilling := sight.view["spilling"]):
        return None
    result, working = spilling["result"], spilling["working"]
    own = labelled(Text("You", "你"), clauses(rise_of(result, working, sight.seat)))
    return lines([points_and_rise(result, working), own])


def _spill_prompt(decision: ShengjiSpillDecision) -> Text:
    def seats(each: list[ShengjiSeatLevel]) -> Text:
        return listed(
            phrase(
                "{seat} (to {level})",
                "{seat}号（到 {level}）",
                seat=one["seat"] + 1,
                level=write_rank(one["level"]),
            )
            for one in each
        )

    offer, lower = decision["offer"], decision["lower"]
    return lines(
        [
            phrase(
                "You have {levels} to spare. Spill to a seat, or pass.",
                "你多出 {levels}。请发“盈爆”加座位号，或者“放弃”。",
                levels=counted(decision["count"], "level", "级"),
            ),
            phrase("Offer to seat {seats}", "可送给 {seats}", seats=seats(offer)) if offer else None,
            phrase("Lower seat {seats}", "可降 {seats}", seats=seats(lower)) if lower else None,
        ]
    )
