"""What a move has in its favour. Each sentence is a fact of the sight, so it holds for any bot's move."""

from paizhuo.games.lanzhou.actions import Action, DiscardAction
from paizhuo.games.lanzhou.bots.distance import distance
from paizhuo.games.lanzhou.bots.normal import unseen_in
from paizhuo.games.lanzhou.decisions import ClaimDecision, LanzhouSight, ThrowDecision, TurnDecision
from paizhuo.games.lanzhou.hands import distinct, without
from paizhuo.games.lanzhou.notation.writing import write_waits
from paizhuo.games.lanzhou.stakes import STAKES
from paizhuo.games.lanzhou.state import Tiles
from paizhuo.notation.phrases import counted, phrase
from paizhuo.text import Text


def why(sight: LanzhouSight, action: Action) -> Text:
    decision = sight.decision
    if action["type"] == "win" and decision["kind"] == "turn":
        return Text(
            "All three pay for a self-draw, and your hand stays ready.",
            "自摸三家都付，胡了手牌不变，还在听。",
        )
    if action["type"] == "win":
        return Text("A win is paid at once, and your hand stays ready.", "胡了马上收分，手牌不变，还在听。")
    if action["type"] == "kong":
        return Text(
            "A kong that stands is paid at once, and draws you another tile.",
            "杠成了马上收分，还能补一张牌。",
        )
    if decision["kind"] == "turn" and action["type"] == "discard":
        return _discard(sight, decision, action)
    if decision["kind"] == "throw" and action["type"] == "throw":
        return _throw(sight, decision, action["tiles"])
    if decision["kind"] == "claim":
        return _claim(sight, decision, is_pung=action["type"] == "pung")
    return _stake(sight, is_raised=any(action.get(stake) for stake in STAKES))


def _stake(sight: LanzhouSight, *, is_raised: bool) -> Text:
    totals = sight.view["totals"]
    if not is_raised:
        return Text(
            "A stake would raise your losses as much as your wins.", "加注赢得多，输得也一样多，不加更稳。"
        )
    if behind := max(totals) - totals[sight.seat]:
        en = "You are {behind} behind the leader, and a stake raises wins as well as losses."
        return phrase(en, "你落后第一名 {behind} 分，加注输赢都更大，才好追。", behind=behind)
    return Text("A stake raises your wins, though your losses too.", "加注赢得更多，不过输得也更多。")


def _throw(sight: LanzhouSight, decision: ThrowDecision, tiles: list[str]) -> Text:
    if not any(decision["sizes"]):
        return Text("You have fewer than three tiles that may be thrown.", "能甩的牌不到三张。")
    if tiles:
        en, zh = (
            "Each three thrown count as a finished set, which leaves you {near}.",
            "每甩三张算一副，甩完{near}。",
        )
    else:
        en, zh = "It keeps every tile, and you are {near}.", "牌都留着，现在{near}。"
    return phrase(en, zh, near=_nearness(_missing(sight, without(tuple(sight.view["hand"]), *tiles))))


def _claim(sight: LanzhouSight, decision: ClaimDecision, *, is_pung: bool) -> Text:
    if "win" in decision["claims"]:
        return Text(
            "It passes up this win, and hopes for a self-draw, which all three pay.",
            "这张不胡，等三家都付的自摸。",
        )
    hand, tile = tuple(sight.view["hand"]), decision["tile"]
    if tile == sight.options.wild_tile and not is_pung:
        return Text(
            "It keeps your chicks wild. Laid down, they are only themselves.",
            "小鸡留在手里能当任何牌，碰出去就只是一条。",
        )
    now, after = _missing(sight, hand), _missing(sight, without(hand, tile, tile))
    if is_pung:
        en, zh = "It finishes a set and takes the turn, which leaves you {near}.", "碰成一副，碰完{near}。"
    elif after >= now:
        en, zh = "A pung would bring your hand no nearer to ready.", "碰了也不会更快听牌。"
    else:
        en, zh = (
            "It keeps your tiles free for other sets, and you are {near}.",
            "不碰，留着变化，现在{near}。",
        )
    return phrase(en, zh, near=_nearness(after if is_pung else now))


def _discard(sight: LanzhouSight, decision: TurnDecision, action: DiscardAction) -> Text:
    view, tile, unseen = sight.view, action["tile"], unseen_in(sight)
    if view["seats"][sight.seat]["declared"]:
        return Text(
            "A declared hand is locked, so it can discard only what it draws.",
            "报听后不能换牌，只能打刚摸的这张。",
        )
    for ready in decision["ready"]:
        if ready["tile"] == tile:
            return _ready(ready["waits"], sum(unseen[wait] for wait in ready["waits"]), action)
    hand = tuple(view["hand"])
    missing, wanted = distance(without(hand, tile), sight.options)
    declared = [seat for seat in view["seats"] if seat["declared"]]
    if declared and all(tile in seat["discards"] and tile not in seat["won"] for seat in declared):
        en = "Everyone who has declared has discarded it too, and it leaves you {near}."
        zh = "报听的人都打过这张，打完{near}。"
    elif declared and missing > _missing(sight, hand) and all(tile not in seat["won"] for seat in declared):
        en, zh = "It is slower, but nobody who has declared has won on it.", "慢一点，但报听的人没胡过这张。"
    else:
        en, zh = "It leaves you {near}, with {live} that would help.", "打完{near}，有效进张还有 {live}。"
    live = counted(sum(unseen[each] for each in wanted), "unseen tile", "张")
    return phrase(en, zh, near=_nearness(missing), live=live)


def _ready(waits: list[str], live: int, action: DiscardAction) -> Text:
    if action.get("ready"):
        en, zh = (
            "Only a declared hand can win, and this waits on {waits}, with {live} unseen.",
            "报听才能胡：听 {waits}，还有 {live} 张没露面。",
        )
    else:
        en, zh = (
            "It waits on {waits}, with {live} unseen, but stays free to change.",
            "能听 {waits}，还有 {live} 张没露面；先不报听，留着换听。",
        )
    return phrase(en, zh, waits=write_waits(waits), live=live)


def _missing(sight: LanzhouSight, hand: Tiles) -> int:
    """How many tiles must still come, after the best discard if one is due."""
    hands = [without(hand, tile) for tile in distinct(hand)] if len(hand) % 3 == 2 else [hand]
    return min(distance(each, sight.options).missing for each in hands)


def _nearness(missing: int) -> Text:
    if missing == 1:
        return Text("one tile from complete", "只差一张就成牌")
    return phrase("{tiles} from ready", "离听牌还差 {tiles}", tiles=counted(missing - 1, "tile", "张"))
