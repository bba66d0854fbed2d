"""Shows the rules, a hand and the table."""

from collections.abc import Sequence

from paizhuo.games.lanzhou.events import StakesShown
from paizhuo.games.lanzhou.hands import without
from paizhuo.games.lanzhou.notation.writing import STAKE_NAMES, write_meld, write_move, write_waits
from paizhuo.games.lanzhou.options import LanzhouOptions
from paizhuo.games.lanzhou.stakes import STAKES
from paizhuo.games.lanzhou.views import LanzhouView, ShownMeld
from paizhuo.notation.contract import SeatNames
from paizhuo.notation.phrases import clauses, joined, labelled, lines, phrase, signed, spaced
from paizhuo.notation.tile_names import write_hand, write_tile, write_tiles
from paizhuo.text import Text

RULES = Text(
    "Lanzhou mahjong: four play for themselves, with 136 tiles. First choose stakes unseen (run, zhan, lao). "
    "Then throw 0, 3, 6 or 9 of your 1s, 9s and honours: each three counts as a finished set. "
    "A hand is sets and a pair. You may pung and kong, but not chow. "
    "Only a hand that has declared ready can win; it is then locked, and its later discards are safe. "
    "Play goes on after a win until the wall is empty, so you can win many times. "
    "A discarder pays 1; for a self-draw all pay 2, or 4 after a kong. Stakes are added to every win.",
    "兰州麻将：四人各自为战，136 张牌。看牌前先选跑、占、烙；再甩 0、3、6 或 9 张幺九字牌，每三张算一副。"
    "推倒胡，能碰能杠不能吃。必须先报听才能胡，报听后不能换牌，之后打出的牌也不会点炮。"
    "胡牌后接着打到牌墙摸完，可以胡很多次。"
    "点炮付 1，自摸每家付 2，杠上开花每家付 4，另加跑、占、烙和步步高。",
)

_PHASES = {
    "stakes": Text("Everyone is choosing stakes.", "正在选跑、占、烙。"),
    "throw": Text("Everyone is throwing.", "正在甩牌。"),
}


def hand(view: LanzhouView) -> Text:
    tiles, drawn, answer = tuple(view["hand"]), view["drawn"], view["answer"]
    rows: list[Text] = []
    if not tiles:
        rows.append(Text("You see your tiles once the stakes are shown.", "大家选完跑、占、烙之后才能看牌。"))
    else:
        standing = write_hand(without(tiles, drawn) if drawn else tiles)
        rows.append(
            labelled(
                Text("Your hand", "手牌"),
                joined([standing, write_tile(drawn) if drawn else None], " + ", " + "),
            )
        )
    if (wild := view.get("wild")) and wild in tiles:
        en, zh = (
            "Chicks ({tile}) are wild, and you hold {count}.",
            "你有 {count} 只小鸡（{tile}），胡牌时能当任何牌。",
        )
        rows.append(phrase(en, zh, tile=write_tile(wild), count=tiles.count(wild)))
    if view["waits"]:
        rows.append(labelled(Text("Declared, waiting on", "已报听，胡"), write_waits(view["waits"])))
    # The view does not say which seat it is for, but another seat's concealed kong has no tile.
    melds = [meld for seat in view["seats"] for meld in seat["melds"]]
    if view["phase"] != "over" and (
        own := [meld for meld in melds if meld["kind"] == "concealed_kong" and meld["tile"]]
    ):
        rows.append(clauses(map(write_meld, own)))
    if view["missed_win"]:
        rows.append(
            Text(
                "You passed a win, and cannot win on a discard until you draw.",
                "漏胡：下次摸牌之前不能胡别人的牌。",
            )
        )
    if answer:
        rows.append(labelled(Text("You answered", "你已选择"), write_move(answer)))
    return lines(rows)


def table(options: LanzhouOptions, view: LanzhouView, names: SeatNames) -> Text:
    heading = [
        phrase(
            "Deal {number}/{deals}",
            "第 {number}/{deals} 局",
            number=view["deals_played"] + 1,
            deals=options.deals,
        ),
        phrase("{who} deals", "{who} 坐庄", who=names[view["dealer"]]),
        phrase("stayed {count}×", "连庄 {count} 次", count=view["repeats"]) if view["repeats"] else None,
        phrase("{wall} in the wall", "牌墙剩 {wall} 张", wall=view["wall"]),
    ]
    rows: list[Text | None] = [clauses(heading)]
    for seat, shown in enumerate(view["seats"]):
        facts = [
            signed(view["totals"][seat]),
            stakes_of(options, view, seat),
            Text("declared", "已报听") if shown["declared"] else None,
            *laid_out(shown["thrown"], shown["melds"], shown["won"]),
        ]
        rows.append(labelled(names[seat], clauses(facts)))
        if shown["discards"]:
            rows.append(labelled(Text("  discards", "  打过"), write_tiles(shown["discards"])))
    if adding := view["adding"]:
        who, tile = names[adding["seat"]], write_tile(adding["tile"])
        rows.append(phrase("{who} is adding {tile} to a pung", "{who} 要补杠{tile}", who=who, tile=tile))
    elif last := view["last_discard"]:
        who, tile = names[last["seat"]], write_tile(last["tile"])
        rows.append(phrase("Last discard: {tile} from {who}", "上一张：{who} 打的{tile}", who=who, tile=tile))
    return lines([*rows, _PHASES.get(view["phase"])])


def stakes_of(options: LanzhouOptions, stakes: LanzhouView | StakesShown, seat: int) -> Text | None:
    """One seat's run, zhan and lao, at what they add to a win."""
    costs = {stake: stakes[stake][seat] * options.base for stake in STAKES}
    taken = [spaced([STAKE_NAMES[stake], cost]) for stake, cost in costs.items() if cost]
    return spaced(taken) if taken else None


def laid_out(thrown: Sequence[str], melds: Sequence[ShownMeld], won: Sequence[str]) -> list[Text]:
    """What lies before a seat."""
    shown = [phrase("threw {tiles}", "甩 {tiles}", tiles=write_hand(thrown))] if thrown else []
    shown += map(write_meld, melds)
    if won:
        shown.append(phrase("won on {tiles}", "胡过 {tiles}", tiles=write_tiles(won)))
    return shown
