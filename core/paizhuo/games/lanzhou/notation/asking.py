"""What a seat is asked, and the answers that are worth a button."""

from itertools import combinations

from paizhuo.games.lanzhou.actions import Action, StakeAction
from paizhuo.games.lanzhou.bots import normal
from paizhuo.games.lanzhou.decisions import (
    ClaimDecision,
    LanzhouSight,
    StakeDecision,
    ThrowDecision,
    TurnDecision,
)
from paizhuo.games.lanzhou.notation.writing import CLAIM_NAMES, STAKE_NAMES, write_move, write_waits
from paizhuo.notation.contract import MOST_CHOICES
from paizhuo.notation.phrases import joined, lines, listed, phrase, spaced
from paizhuo.notation.tile_names import write_hand, write_tile
from paizhuo.text import Text


def prompt(sight: LanzhouSight) -> Text:
    decision = sight.decision
    match decision["kind"]:
        case "stake":
            offers = listed(spaced([STAKE_NAMES[each["stake"]], each["cost"]]) for each in decision["offers"])
            return phrase(
                "Stakes on offer: {offers}. Name all that you take in one message, or type stake none.",
                "可以选：{offers}。要哪几项请写在一条消息里，都不要就发“不加注”。",
                offers=offers,
            )
        case "throw":
            return _throw_prompt(decision)
        case "turn":
            return _turn_prompt(decision, sight.view["drawn"])
        case "claim":
            return phrase(
                "{tile} is being added to a pung: {claims}?"
                if decision["robbing"]
                else "{tile} was discarded: {claims}?",
                "有人补杠{tile}，你可以：{claims}。"
                if decision["robbing"]
                else "有人打出{tile}，你可以：{claims}。",
                tile=write_tile(decision["tile"]),
                claims=joined((CLAIM_NAMES[claim] for claim in (*decision["claims"], "pass")), " or ", "、"),
            )


def choices(sight: LanzhouSight) -> list[Action]:
    decision = sight.decision
    match decision["kind"]:
        case "stake":
            return _stakes(decision)
        case "throw":
            suggested = normal.choose(sight)
            nothing: Action = {"type": "throw", "tiles": []}
            return [nothing] if suggested == nothing else [suggested, nothing]
        case "turn":
            return _turns(decision)
        case "claim":
            return _claims(decision)


def _throw_prompt(decision: ThrowDecision) -> Text:
    if not (sizes := [size for size in decision["sizes"] if size]):
        return Text(
            "You have too few 1s, 9s and honours to throw: throw none.", "可甩的牌不到三张，请发“不甩”。"
        )
    return phrase(
        "Throw none, or {sizes} of these: {tiles}",
        "可甩的牌：{tiles}。请甩 {sizes} 张，或者不甩。",
        sizes=joined(sizes, " or ", " 或 "),
        tiles=write_hand(decision["tiles"]),
    )


def _turn_prompt(decision: TurnDecision, drawn: str | None) -> Text:
    drew = phrase("You drew {tile}.", "你摸到{tile}。", tile=write_tile(drawn)) if drawn else None
    if decision["win"]:
        ask = Text("You can win, or discard it.", "可以自摸（胡），或者把它打出。")
    else:
        ask = Text("Discard a tile.", "请打一张牌。")
    ready = (
        phrase(
            "{move}: waits on {waits}",
            "{move}：胡 {waits}",
            move=write_move({"type": "discard", "tile": each["tile"], "ready": True}),
            waits=write_waits(each["waits"]),
        )
        for each in decision["ready"]
    )
    kongs = (
        phrase("You can kong {tile}.", "可以杠{tile}。", tile=write_tile(each["tile"]))
        for each in decision["kongs"]
    )
    return lines([joined([drew, ask, *kongs], " ", ""), *ready])


def _stakes(decision: StakeDecision) -> list[Action]:
    offered = [offer["stake"] for offer in decision["offers"]]
    actions: list[Action] = []
    for size in range(len(offered) + 1):
        for taken in combinations(offered, size):
            action = StakeAction(type="stake")
            for stake in taken:
                action[stake] = True
            actions.append(action)
    return actions


def _turns(decision: TurnDecision) -> list[Action]:
    """Every plain discard has its button, before any way to declare that there is no room for."""
    first: list[Action] = [{"type": "win"}] if decision["win"] else []
    first += [{"type": "kong", "tile": each["tile"]} for each in decision["kongs"]]
    discards: list[Action] = [{"type": "discard", "tile": tile} for tile in decision["discards"]]
    ready: list[Action] = [
        {"type": "discard", "tile": each["tile"], "ready": True} for each in decision["ready"]
    ]
    return first + ready[: MOST_CHOICES - len(first) - len(discards)] + discards


def _claims(decision: ClaimDecision) -> list[Action]:
    actions: dict[str, Action] = {
        "win": {"type": "win"},
        "kong": {"type": "kong", "tile": decision["tile"]},
        "pung": {"type": "pung"},
    }
    return [*(actions[claim] for claim in decision["claims"]), {"type": "pass"}]
