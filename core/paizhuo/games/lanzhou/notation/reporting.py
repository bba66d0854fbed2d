"""Reports what happened, and how a deal was scored."""

from collections.abc import Mapping
from typing import Any

from paizhuo.games.lanzhou.events import LanzhouEvent, Paid, StakesShown, ThrowsShown, TileDrawn
from paizhuo.games.lanzhou.notation.showing import laid_out, stakes_of
from paizhuo.games.lanzhou.notation.writing import STAKE_NAMES, write_waits
from paizhuo.games.lanzhou.options import LanzhouOptions
from paizhuo.games.lanzhou.results import ChickWin, LanzhouResult, RevealedSeat, working_of
from paizhuo.notation.contract import SeatNames
from paizhuo.notation.phrases import clauses, joined, labelled, lines, noted, phrase, signed, spaced
from paizhuo.notation.tile_names import write_hand, write_tile, write_tiles
from paizhuo.text import Text

_TILE_EVENTS = {
    "discarded": Text("{who} discards {tile}", "{who} 打 {tile}"),
    "added": Text("{who} adds {tile} to a pung", "{who} 要补杠 {tile}"),
    "punged": Text("{who} pungs {tile} from {source}", "{who} 碰 {source} 的 {tile}"),
    "claimed_kong": Text("{who} kongs {tile} from {source}", "{who} 杠 {source} 的 {tile}"),
    "added_kong": Text("{who} kongs {tile}", "{who} 补杠 {tile}"),
    "concealed_kong": Text("{who} makes a concealed kong of {tile}", "{who} 暗杠 {tile}"),
    "discard": Text("{who} wins on {tile} from {source}", "{who} 胡 {tile}，{source} 点炮"),
    "robbed_kong": Text(
        "{who} wins by robbing the kong of {tile} from {source}", "{who} 抢 {source} 的杠，胡 {tile}"
    ),
    "self_draw": Text("{who} wins by drawing {tile}", "{who} 自摸 {tile}"),
    "replacement": Text("{who} wins on the replacement tile, {tile}", "{who} 杠上开花 {tile}"),
}
"""By an event's `kind`, or else its `type`."""
_ITEMS = {
    "win": Text("win", "胡"),
    "kong": Text("kong", "杠"),
    "payer_run": Text("own run", "自己跑"),
    "payee_run": Text("their run", "对方跑"),
    "zhan": STAKE_NAMES["zhan"],
    "lao": STAKE_NAMES["lao"],
    "step": Text("step", "步步高"),
    "leaving": Text("leaving", "逃跑"),
    "own_run": Text("own run", "自己跑"),
    "opponent_run": Text("an opponent's run", "对手跑"),
}
_GAINS = {
    "wins": Text("wins", "胡牌"),
    "losses": Text("others' wins", "被胡"),
    "kongs": Text("kongs", "杠"),
    "nobody_won": Text("nobody won", "荒庄"),
    "fine": Text("fine", "逃跑"),
}
_DEALING = {
    "nobody_won": Text("With no win, {who} keeps the deal.", "没有人胡，{who} 不下庄。"),
    "won_first": Text("{who} won first, and keeps the deal.", "{who} 先胡，不下庄。"),
    None: Text("{first} won first, so {who} loses the deal.", "{first} 先胡，{who} 下庄。"),
}


def event(options: LanzhouOptions, event: LanzhouEvent, names: SeatNames) -> Text | None:
    match event["type"]:
        case "dice_rolled":
            dice = "+".join(map(str, event["dice"]))
            return phrase(
                "{who} deals, and rolls {dice}",
                "{who} 坐庄，掷出 {dice}",
                who=names[event["seat"]],
                dice=dice,
            )
        case "stakes_shown":
            return _stakes_shown(options, event, names)
        case "throws_shown":
            return _throws_shown(event, names)
        case "drew":
            return _drew(event, names)
        case "paid":
            return _paid(event, names)
        case "fined":
            fine = _sum(event["amount"], event["items"])
            return phrase(
                "{who} leaves, and is fined {fine}",
                "{who} 逃跑，罚 {fine}",
                who=names[event["seat"]],
                fine=fine,
            )
        case "konged" if "tile" not in event:
            return phrase("{who} makes a concealed kong", "{who} 暗杠", who=names[event["seat"]])
        case "discarded" if event.get("ready"):
            return clauses([_with_tile(event, names), Text("and declares ready", "报听")])
    return _with_tile(event, names)


def result(options: LanzhouOptions, result: LanzhouResult, names: SeatNames) -> Text:
    rows: list[Text | None] = [_how_it_ended(result)]
    working = working_of(options, result)
    for at, (name, seat) in enumerate(zip(names, result["seats"], strict=True)):
        points, total = result["points"][at], result["totals"][at]
        gains: Mapping[str, Any] = seat["gains"]
        causes = [spaced([_GAINS[cause], signed(gain)]) for cause, gain in gains.items() if gain]
        score = noted(signed(points), clauses(causes))
        so_far = phrase("total {total}", "累计 {total}", total=signed(total))
        rows += [labelled(name, clauses([score if causes else "0", so_far])), _revealed(seat)]
        rows.append(_chicks([win for win in working.get("chicks", ()) if win["seat"] == at]))
    first = "" if result["first_winner"] is None else names[result["first_winner"]]
    rows.append(phrase(*_DEALING[working["dealer_stays"]], who=names[result["dealer"]], first=first))
    if working["runs_lapse"]:
        rows.append(Text("Someone left, so every run lapses.", "有人离桌，所有的跑作废。"))
    return lines(rows)


def _how_it_ended(result: LanzhouResult) -> Text:
    if result["first_winner"] is not None:
        return Text("The wall is empty.", "牌墙摸完，本局结束。")
    if not any(seat["gains"]["nobody_won"] for seat in result["seats"]):
        return Text("Nobody won.", "荒庄。")
    return Text(
        "Nobody won, so each of the others pays the dealer the stakes between them.",
        "荒庄：闲家把各自与庄家之间的注付给庄家。",
    )


def _with_tile(event: Mapping[str, Any], names: SeatNames) -> Text:
    return phrase(
        *_TILE_EVENTS[event.get("kind", event["type"])],
        who=names[event["seat"]],
        tile=write_tile(event["tile"]),
        source=names[event["source"]] if "source" in event else "",
    )


def _stakes_shown(options: LanzhouOptions, event: StakesShown, names: SeatNames) -> Text:
    by_seat = [stakes_of(options, event, seat) for seat in range(len(names))]
    taken = [spaced([name, stakes]) for name, stakes in zip(names, by_seat, strict=True) if stakes]
    return (
        labelled(Text("Stakes", "下注"), joined(taken, "; ", "；"))
        if taken
        else Text("No stakes", "没有人跑、占、烙")
    )


def _throws_shown(event: ThrowsShown, names: SeatNames) -> Text:
    thrown = [
        noted(name, write_hand(tiles)) for name, tiles in zip(names, event["tiles"], strict=True) if tiles
    ]
    return (
        labelled(Text("Throws", "甩牌"), joined(thrown, "; ", "；"))
        if thrown
        else Text("No throws", "没有人甩牌")
    )


def _drew(event: TileDrawn, names: SeatNames) -> Text | None:
    if "tile" not in event:
        return None
    return phrase(
        "{who} draws {tile}", "{who} 摸到 {tile}", who=names[event["seat"]], tile=write_tile(event["tile"])
    )


def _paid(event: Paid, names: SeatNames) -> Text:
    paid = phrase(
        "{who} pays {amount} to {other}",
        "{who} 向 {other} 付 {amount}",
        who=names[event["seat"]],
        other=names[event["to"]],
        amount=_sum(event["amount"], event["items"]),
    )
    return labelled(Text("Nobody won", "荒庄"), paid) if event["reason"] == "nobody_won" else paid


def _sum(amount: int, items: Mapping[str, Any]) -> Text:
    terms = joined((spaced([_ITEMS[item], part]) for item, part in items.items() if part), " + ", " + ")
    return noted(amount, terms)


def _revealed(seat: RevealedSeat) -> Text:
    waits = (
        phrase("waiting on {tiles}", "听 {tiles}", tiles=write_waits(seat["waits"]))
        if seat["waits"]
        else None
    )
    return spaced(
        [" ", clauses([write_hand(seat["hand"]), *laid_out((), seat["melds"], seat["won"]), waits])]
    )


def _chicks(wins: list[ChickWin]) -> Text | None:
    told = (
        phrase(
            "{tiles} in winning on {tile}",
            "胡 {tile} 时当 {tiles}",
            tiles=write_tiles(win["stood_for"]),
            tile=write_tile(win["tile"]),
        )
        for win in wins
    )
    return (
        phrase("  Chicks stood for {told}", "  小鸡：{told}", told=joined(told, "; ", "；")) if wins else None
    )
