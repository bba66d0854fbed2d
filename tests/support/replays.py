"""Tables with finished deals, and what must hold of any replay."""

from collections import Counter
from itertools import pairwise

from paizhuo.games import load_game
from tests.support.client import seated


def played_deals(api, deals=1, people=1, game="wushik", options=None, **table):
    """The path and players of a table at which so many deals have been played by autoplay, and no more."""
    rules = load_game(game)
    bots = rules.seats(rules.read_options(options or {})) - people
    path, players = seated(api, people, game, bots, options=options or {}, **table)
    for deal in range(1, deals + 1):
        for player in players:
            player.patch(f"{path}/orders", {"autoplay_deal": deal})
        while (seen := players[0].get(path))["status"] == "playing" and seen["deal"] == deal:
            pass  # Each request plays some more of the bots' moves.
    return path, players


def check_replay(replay, recorded):
    frames = replay["frames"]
    assert [frame["move"] for frame in frames] == [None, *recorded["moves"]]
    assert replay["result"] == recorded["result"]
    for before, frame in pairwise(frames):
        seat, action = frame["move"]["seat"], frame["move"]["action"]
        named = [action["tile"]] if action["type"] == "discard" else action.get("cards", action.get("tiles"))
        assert Counter(named) <= Counter(before["hands"][seat]), action
