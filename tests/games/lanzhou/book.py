"""Waits and claims as the rule book has them, by trying every tile for every chick."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement

from paizhuo.games.lanzhou.game import GAME
from paizhuo.games.lanzhou.state import Turn, Window
from paizhuo.tiles import TILES

CHICK = "1s"


@cache
def is_sets(tiles):
    if not tiles:
        return True
    first = tiles[0]
    run = [f"{int(first[0]) + step}{first[1]}" for step in range(3)]
    groups = [[first] * 3] + [run] * (first[1] != "z")
    return any(Counter(group) <= Counter(tiles) and is_sets(less(tiles, group)) for group in groups)


@cache
def pairs_in(suit):
    """1 if it is sets and a pair, 0 if it is sets, and 2 if it is neither."""
    if any(suit.count(tile) > 1 and is_sets(less(suit, [tile] * 2)) for tile in set(suit)):
        return 1
    return 0 if is_sets(suit) else 2


def less(tiles, some):
    return tuple(sorted((Counter(tiles) - Counter(some)).elements()))


def is_complete(tiles, seven_pairs):
    """With every tile taken as itself, however many copies that makes."""
    tiles = sorted(tiles)
    if seven_pairs and len(tiles) == 14 and tiles[::2] == tiles[1::2]:
        return True
    return sum(pairs_in(tuple([tile for tile in tiles if tile[1] == suit])) for suit in "mpsz") == 1


@cache
def completing(hand, seven_pairs, wild_chick):
    others = [tile for tile in hand if not (wild_chick and tile == CHICK)]
    ways = combinations_with_replacement(TILES, len(hand) - len(others) + 1)
    found = {tile for way in ways if is_complete([*others, *way], seven_pairs) for tile in way}
    return found | {CHICK} if found and wild_chick else found


def waits(hand, laid_down, options):
    found = completing(tuple(sorted(hand)), options.seven_pairs, options.wild_chick)
    return [tile for tile in TILES if tile in found and [*hand, *laid_down].count(tile) < 4]


def laid_down(player):
    return [*player.thrown, *(tile for kind, tile, _ in player.melds for _ in range(3 + (kind != "pung")))]


def check_move(move, options):
    """Holds a move's decision, and who is asked after it, to the book. Gives what it found worth a count."""
    before, seat, action, after, _ = move
    player, decision, found = before.players[seat], GAME.decision(before, seat), []
    if decision["kind"] == "turn" and player.declared:
        found += _check_locked_turn(before, player, decision, options)
    elif action["type"] == "discard":
        left = less(player.hand, [action["tile"]])
        if action.get("ready") or left.count(CHICK) < 2:
            offered = {each["tile"]: each["waits"] for each in decision["ready"]}
            assert offered.get(action["tile"], []) == waits(left, laid_down(player), options)
    is_added = action["type"] == "kong" and ("pung", action["tile"]) in [meld[:2] for meld in player.melds]
    if isinstance(before.phase, Turn) and (action["type"] == "discard" or is_added):
        asked = after.phase.waiting if isinstance(after.phase, Window) else ()
        claims = {other: _claims(before, seat, other, action["tile"], options) for other in range(4)}
        assert {other: GAME.decision(after, other)["claims"] for other in asked} == {
            other: each for other, each in claims.items() if each
        }
        found += [
            f"{claim} on a chick" for each in claims.values() for claim in each if action["tile"] == CHICK
        ]
    return found


def _check_locked_turn(state, player, decision, options):
    drawn, shown = state.phase.drawn, laid_down(player)
    before = waits(less(player.hand, [drawn]), shown, options)
    assert decision["win"] == (drawn in before)
    is_fourth = player.hand.count(drawn) == 4 or ("pung", drawn) in [meld[:2] for meld in player.melds]
    rest = [tile for tile in player.hand if tile != drawn]
    may_kong = is_fourth and bool(state.wall) and waits(rest, shown + [drawn] * 4, options) == before
    assert [kong["tile"] for kong in decision["kongs"]] == [drawn] * may_kong
    return ["self-draw"] * decision["win"] + ["locked kong"] * may_kong


def _claims(state, source, seat, tile, options):
    player = state.players[seat]
    if seat == source:
        return []
    if player.declared:
        is_barred = state.players[source].declared or player.missed_win
        return ["win"] * (not is_barred and tile in waits(player.hand, laid_down(player), options))
    return {2: ["pung"], 3: ["kong", "pung"]}.get(player.hand.count(tile), []) if state.wall else []


def check_working(result, options):
    """Each win with a chick is explained, by tiles that do complete the hand. Gives how many there were."""
    told = {(win["seat"], win["tile"]): win["stood_for"] for win in GAME.working(options, result)["chicks"]}
    for seat, shown in enumerate(result["seats"]):
        for tile in shown["won"]:
            others = [each for each in (*shown["hand"], tile) if each != CHICK]
            stood_for = told.get((seat, tile), [])
            assert len(others) + len(stood_for) == len(shown["hand"]) + 1
            assert is_complete(others + stood_for, options.seven_pairs)
    return len(told)
