from collections import Counter

from paizhuo.games.lanzhou.claims import choices
from paizhuo.games.lanzhou.dealing import FULL_SET
from paizhuo.games.lanzhou.game import GAME
from paizhuo.games.lanzhou.hands import distinct, in_order, waits_without
from paizhuo.games.lanzhou.stakes import STAKES, offers
from paizhuo.games.lanzhou.state import SEATS, Staking, Throwing, Turn, Window
from paizhuo.games.lanzhou.throws import THROW_SIZES, throwable
from paizhuo.games.lanzhou.turns import can_win, kongs, playable
from paizhuo.tiles import TILES
from tests.games.kit import Kit


class LanzhouKit(Kit):
    game = GAME
    variants = {
        "default": {},
        "house": {"deals": 2, "base": 5, "stakes": False, "throw_dragons": False, "seven_pairs": True},
        "chick": {"deals": 2, "seven_pairs": True, "wild_chick": True},
    }

    def random_action(self, state, seat, rng):
        phase = state.phase
        if isinstance(phase, Turn):
            return random_turn(state, phase, rng)
        if isinstance(phase, Window):
            claim = rng.choice((*choices(state, seat, phase.tile), "pass"))
            return {"type": "kong", "tile": phase.tile} if claim == "kong" else {"type": claim}
        if isinstance(phase, Throwing):
            tiles = throwable(state.players[seat].hand, state.options)
            size = rng.choice([size for size in THROW_SIZES if size <= len(tiles)])
            return {"type": "throw", "tiles": rng.sample(tiles, size)}
        return {"type": "stake", **{stake: rng.random() < 0.5 for stake in offers(state, seat)}}

    def wild_action(self, state, seat, rng):
        tiles = rng.choice((TILES, state.players[seat].hand))
        return rng.choice(
            (
                {"type": "stake", **{stake: rng.random() < 0.5 for stake in STAKES}},
                {"type": "throw", "tiles": rng.choices(tiles, k=rng.choice((0, 1, 3, 3, 6, 12)))},
                {"type": "discard", "tile": rng.choice(tiles), "ready": rng.random() < 0.5},
                {"type": "kong", "tile": rng.choice(tiles)},
                {"type": rng.choice(("pung", "win", "pass"))},
            )
        )

    def pieces(self, state):
        tiles = list(state.wall)
        for player in state.players:
            tiles += [*player.hand, *player.thrown, *player.discards, *player.won]
            tiles += [meld.tile for meld in player.melds for _ in range(meld.size)]
        if isinstance(state.phase, Window) and state.phase.added:
            tiles.append(state.phase.tile)
        return tiles

    def full_set(self, options):
        return FULL_SET

    def redeal(self, state, seat, rng):
        blind = isinstance(state.phase, Staking)
        state = redeal_tiles(state, [other for other in SEATS if other != seat or blind], rng)
        phase = state.phase
        if isinstance(phase, Turn):
            if phase.drawn and phase.seat != seat:
                return state._replace(phase=phase._replace(drawn=rng.choice(state.players[phase.seat].hand)))
            return state
        waiting = [seat] if seat in phase.waiting else []
        answers = {seat: phase.answers[seat]} if seat in phase.answers else {}
        for other in SEATS:
            if other != seat and could_be_asked(state, other):
                if rng.random() < 0.5:
                    waiting.append(other)
                else:
                    answers[other] = self.random_action(state, other, rng)
        return state._replace(phase=phase._replace(waiting=tuple(sorted(waiting)), answers=answers))


def random_turn(state, turn, rng):
    """Picks a win, a kong or a discard; a discard that leaves a wait declares half of the time."""
    player = state.players[turn.seat]
    others = [{"type": "kong", "tile": tile} for tile in kongs(state, turn)]
    if can_win(state, turn):
        others.append({"type": "win"})
    discards = playable(player, turn)
    pick = rng.randrange(len(discards) + len(others))
    if pick >= len(discards):
        return others[pick - len(discards)]
    tile = discards[pick]
    if not player.declared and rng.random() < 0.5 and waits_without(player, tile, state.options):
        return {"type": "discard", "tile": tile, "ready": True}
    return {"type": "discard", "tile": tile}


def could_be_asked(state, seat):
    phase = state.phase
    if isinstance(phase, Window):
        return seat != phase.source and choices(state, seat, phase.tile)
    return isinstance(phase, Throwing) or offers(state, seat)


def redeal_tiles(state, seats, rng):
    """Deals the wall and these seats' hands, concealed kongs and missed wins afresh."""
    pool = list(state.wall)
    for seat in seats:
        player = state.players[seat]
        pool += [*player.hand, *(meld.tile for meld in player.melds if is_concealed(meld) for _ in range(4))]
    rng.shuffle(pool)
    copies = Counter(pool)
    fours = [tile for tile in distinct(pool) if copies[tile] == 4]
    rng.shuffle(fours)
    for seat in seats:
        player = state.players[seat]
        melds = tuple(
            meld._replace(tile=fours.pop()) if is_concealed(meld) else meld for meld in player.melds
        )
        konged = {meld.tile for meld in melds if is_concealed(meld)}
        pool = [tile for tile in pool if tile not in konged]
        state = state.with_player(seat, player._replace(melds=melds))
    for seat in seats:
        player = state.players[seat]
        hand = in_order(pool.pop() for _ in player.hand)
        missed_win = player.declared and rng.random() < 0.5
        state = state.with_player(seat, player._replace(hand=hand, missed_win=missed_win))
    return state._replace(wall=tuple(pool))


def is_concealed(meld):
    return meld.kind == "concealed_kong"


KIT = LanzhouKit()
