"""What a seat can expect of the tiles that it cannot see: where they lie, and what they win or cost."""

from paizhuo.games.lanzhou.bots.normal import unseen_in
from paizhuo.games.lanzhou.decisions import LanzhouSight
from paizhuo.games.lanzhou.hands import HONOURS
from paizhuo.games.lanzhou.payments import WIN_PRICES, stakes_between
from paizhuo.games.lanzhou.state import SEATS, Stakes, seats_after
from paizhuo.games.lanzhou.views import LanzhouView, ShownSeat
from paizhuo.tiles import TILES

# These go by a tile's place in its suit: an honour, a 1 or 9, a 2 or 8, or one in the middle.
KEPT = (0.1, 0.3, 0.75, 1.0)
"""How readily a hand keeps it. Most honours, 1s and 9s have been thrown, so those unseen are in the wall."""
WAITED_ON = (0.01, 0.025, 0.06, 0.095)
"""The chance that a declared hand, which has yet to win, waits on it."""

KEPT_IF_WILD = 2.0
KEPT_AFTER_DISCARDING = 0.3
WAITED_ON_BESIDE_A_WIN = 0.45
"""Three away from a tile that the hand has won on."""
WAITED_ON_AFTER_A_WIN = 0.01
WAITED_ON_WITH_CHICKS = 0.1
"""The chance that a wild chick has made a wait of a tile that would be none."""
TURNS_UNDECLARED = 3
"""About how many more discards an undeclared seat makes that could give a win."""


class Outlook:
    """Lists are by a tile's place in TILES, and worths are in bases."""

    def __init__(self, sight: LanzhouSight) -> None:
        view, unseen = sight.view, unseen_in(sight)
        others = {seat: view["seats"][seat] for seat in seats_after(sight.seat)}
        stakes = Stakes(
            view["dealer"], view["repeats"], *map(tuple, (view["run"], view["zhan"], view["lao"]))
        )
        riding = {at: sum(stakes_between(sight.options, stakes, sight.seat, at).values()) for at in others}
        for_discard = {seat: WIN_PRICES["discard"] + riding[seat] for seat in others}

        self.wall = view["wall"]
        self.draws = self.wall // len(SEATS)
        """Those that follow this seat's next discard."""
        self.unseen = [unseen[tile] for tile in TILES]
        self.in_wall = _shares_in_wall(view, list(others.values()), self.unseen)
        """The chance that an unseen copy is in the wall."""
        self.self_draw = sum(WIN_PRICES["self_draw"] + stake for stake in riding.values())
        self.gifts = min(self.draws + 1, TURNS_UNDECLARED) * sum(
            for_discard[seat] for seat, shown in others.items() if not shown["declared"]
        )
        """What the discards still to come would pay if each of them gave a win."""
        self.danger = [
            sum(
                for_discard[seat] * _chance_of_waiting(shown, tile, view.get("wild"))
                for seat, shown in others.items()
            )
            for tile in TILES
        ]
        """What discarding it now can be expected to cost."""


def _shares_in_wall(view: LanzhouView, others: list[ShownSeat], unseen: list[int]) -> list[float]:
    """Each copy's odds of being held go by how readily it is kept, scaled to the wall's true size."""
    kept = [1.0 if view["phase"] == "throw" else _kept_by(others, tile) for tile in TILES]
    if "wild" in view and view["phase"] != "throw":
        kept[TILES.index(view["wild"])] = KEPT_IF_WILD * sum(seat["held"] for seat in others)
    scale, shares = 1.0, [0.0] * len(TILES)
    held = sum(unseen) - view["wall"]
    for _ in range(20 if view["wall"] else 0):
        shares = [1 / (1 + scale * weight) for weight in kept]
        in_wall = sum(copies * share for copies, share in zip(unseen, shares, strict=True))
        scale *= in_wall / view["wall"] * held / (sum(unseen) - in_wall)
    return shares


def _kept_by(others: list[ShownSeat], tile: str) -> float:
    return KEPT[_place(tile)] * sum(
        seat["held"] * (KEPT_AFTER_DISCARDING if tile in seat["discards"] else 1) for seat in others
    )


def _chance_of_waiting(seat: ShownSeat, tile: str, wild: str | None) -> float:
    if tile in seat["won"] or (seat["declared"] and tile == wild):
        return 1
    if not seat["declared"] or tile in seat["discards"]:
        return 0
    return _chance_by_shape(seat, tile) + (WAITED_ON_WITH_CHICKS if wild else 0)


def _chance_by_shape(seat: ShownSeat, tile: str) -> float:
    if tile not in HONOURS and any(
        w[1] == tile[1] and abs(int(w[0]) - int(tile[0])) == 3 for w in seat["won"]
    ):
        return WAITED_ON_BESIDE_A_WIN
    return WAITED_ON_AFTER_A_WIN if seat["won"] else WAITED_ON[_place(tile)]


def _place(tile: str) -> int:
    return 0 if tile in HONOURS else min(int(tile[0]), 10 - int(tile[0]), 3)
