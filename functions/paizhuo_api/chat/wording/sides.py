"""Who sits where, and with whom. Players count seats from 1."""

from collections.abc import Sequence

from paizhuo.notation.phrases import joined, lines, listed, phrase, together
from paizhuo.table.model import Table
from paizhuo.text import Text
from paizhuo_api.chat.wording.names import seat_names


def partners_of(table: Table, seat: int) -> Sequence[int]:
    sides = table.game.sides(table.game_options)
    return [other for side in sides if seat in side for other in side if other != seat]


def pairing_up(table: Table) -> tuple[int, int] | None:
    """The move from seat to seat that `bots` would first make, so that two friends play together."""
    given = table.chat.any_seat if table.chat else {}
    if len(table.taken) != 2 or len(table.players) != 2:
        return None
    for player_id, seat in sorted(table.players.items(), key=lambda each: each[1] == table.host):
        [friend] = set(table.taken) - {seat}
        beside = partners_of(table, friend)
        if given.get(player_id) == seat and beside and seat not in beside:
            return seat, beside[0]
    return None


def seat_plan(table: Table) -> Text:
    """A lobby's seats, side by side if it has sides, and how to choose among them."""
    names, free = seat_names(table), [seat for seat, held in enumerate(table.seats) if held is None]

    def numbered(seat: int) -> Text:
        who = Text("(free)", "（空）") if seat in free else phrase(" {who}", " {who}", who=names[seat])
        return phrase(
            "{number}.{gap}{who}", "{number}号{who}", number=seat + 1, gap=" " * (seat in free), who=who
        )

    how = _how_to_choose(table, [seat for seat in free if seat not in table.awaited])
    if not (sides := table.game.sides(table.game_options)):
        return lines([listed(map(numbered, range(len(table.seats)))), how])
    rows = (
        phrase(
            "Side {letter}: {seats}",
            "{stem}队：{seats}",
            letter=letter,
            stem=stem,
            seats=listed(map(numbered, side)),
        )
        for letter, stem, side in zip("ABCD", "甲乙丙丁", sides, strict=False)
    )
    return lines([*rows, how])


def _how_to_choose(table: Table, seats: Sequence[int]) -> Text | None:
    """Each example would work as it stands."""
    if not seats:
        return None
    for seated in sorted(table.players.values(), key=lambda seat: seat != table.host):
        for seat in partners_of(table, seated):
            if seat in seats:
                return phrase(
                    "To choose: “join {number}”, “with {who}” or “swap”.",
                    "选座：“加入 {number}号”“和{who}一家”或“换座”。",
                    number=seat + 1,
                    who=seat_names(table)[seated],
                )
    return phrase("“join {number}” picks a seat.", "发送“加入 {number}号”可以选座。", number=seats[-1] + 1)


def what_bots_would_do(table: Table) -> Text | None:
    names = seat_names(table)
    if not (move := pairing_up(table)):
        return None
    [friend] = set(table.taken) - {move[0]}
    return phrase(
        "{friend} and {who} would then be partners. To be opponents, {who} types “join {number}” first.",
        "补位时 {friend} 和 {who} 会坐成一家；想当对手，{who} 请先发送“加入 {number}号”。",
        friend=names[friend],
        who=names[move[0]],
        number=move[0] + 1,
    )


def line_up(table: Table) -> Text | None:
    """As play begins."""
    names = seat_names(table)
    sides = [together(names[seat] for seat in side) for side in table.game.sides(table.game_options)]
    return joined(sides, " against ", " 对 ") if sides else None
