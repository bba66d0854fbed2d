"""The bot, which also gives the hints. It sees only its seat's sight."""

from paizhuo.games.shengji.actions import Action
from paizhuo.games.shengji.bots.playing import choose_play
from paizhuo.games.shengji.bots.preparing import calls_for, choose_burial, choose_declaration
from paizhuo.games.shengji.decisions import ShengjiSight, order_in
from paizhuo.games.shengji.forms import ShengjiSpillDecision, ShengjiView
from paizhuo.games.shengji.levels import LEVELS, level_numbers


def choose(sight: ShengjiSight) -> Action:
    decision = sight.decision
    if decision["kind"] == "play":
        return {"type": "play", "cards": choose_play(sight, decision)}
    if decision["kind"] == "declare":
        cards = choose_declaration(sight, decision)
        return {"type": "declare", "cards": cards} if cards else {"type": "pass"}
    if decision["kind"] == "bury":
        return {"type": "bury", "cards": choose_burial(sight, decision["count"])}
    if decision["kind"] == "call":
        calls = calls_for(sight.options, order_in(sight), sight.view["hand"], sight.view.get("kitty", ()))
        return {"type": "call", "friends": calls}
    if decision["kind"] == "spill":
        return _spill(sight.view, decision)
    return {"type": "accept"}


def _spill(view: ShengjiView, decision: ShengjiSpillDecision) -> Action:
    """Everyone is a rival for the match, so it gives nothing away and lowers the loser who is furthest on."""
    levels = level_numbers(view["levels"])
    falling = [
        loser["seat"] for loser in decision["lower"] if LEVELS.index(loser["level"]) < levels[loser["seat"]]
    ]
    return {"type": "spill", "to": max(falling, key=levels.__getitem__)} if falling else {"type": "pass"}
