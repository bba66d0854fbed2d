"""Why a deal came out as it did, worked out from its result and the options alone."""

from paizhuo.games.shengji.forms import (
    Ending,
    ShengjiBand,
    ShengjiLastTrick,
    ShengjiResult,
    ShengjiRise,
    ShengjiWorking,
    Stop,
)
from paizhuo.games.shengji.levels import LEVELS, level_numbers
from paizhuo.games.shengji.options import ShengjiOptions
from paizhuo.games.shengji.tricks.leading import lead_of


def working_of(options: ShengjiOptions, result: ShengjiResult) -> ShengjiWorking:
    rules, extra = options.rules, result["extra"]
    penalty = result["penalty"]["points"] if "penalty" in result else 0
    return {
        "held": result["dealer"] in result["winners"],
        "trick_points": result["attacker_points"] - extra["points"] * extra["multiplier"] - penalty,
        "last_trick": _last_trick(options, result),
        "needed": rules.needed,
        "band": _band(result["attacker_points"], rules.step),
        "rises": [_rise(options, result, seat) for seat in range(options.players)],
        "ending": _ending(options, result),
    }


def _last_trick(options: ShengjiOptions, result: ShengjiResult) -> ShengjiLastTrick:
    order, trick = options.order(result["level"], result["trump"]), result["last_trick"]
    lead = lead_of(order, tuple(trick["plays"][0]["cards"]))
    rule = options.rules.last_trick
    cards = lead.size if rule == "each_card" else lead.shapes[0].size
    return {
        "attackers_won": trick["winner"] not in result["dealer_side"],
        "rule": rule,
        "cards": cards,
        "capped": rule == "power" and 0 < result["extra"]["multiplier"] < 2**cards,
    }


def _band(points: int, step: int) -> ShengjiBand:
    if points <= 0:
        return {"least": None, "below": None}
    least = points - points % step
    return {"least": least or None, "below": least + step}


def _rise(options: ShengjiOptions, result: ShengjiResult, seat: int) -> ShengjiRise:
    before, risen, after = (
        LEVELS.index(levels[seat])
        for levels in (result["levels_before"], result["levels_before_spilling"], result["levels"])
    )
    if "hooked" in result and seat in result["dealer_side"]:
        return {"earned": 0, "stop": None, "spare": 0, "spilled": 0, "fell": before - risen}
    earned = result["rise"] * result["weights"][seat] if seat in result["winners"] else 0
    unused = before + earned - risen
    spilling = options.friends and options.goal not in result["levels_before_spilling"]
    return {
        "earned": earned,
        "stop": _stop(options, before, risen) if unused else None,
        "spare": unused if spilling else 0,
        "spilled": after - risen,
    }


def _stop(options: ShengjiOptions, before: int, risen: int) -> Stop:
    if risen >= LEVELS.index(options.goal):
        return "goal"
    return "reached_must_play" if risen > before else "on_must_play"


def _ending(options: ShengjiOptions, result: ShengjiResult) -> Ending | None:
    levels, winners = level_numbers(result["levels"]), result["match_winners"]
    if not winners:
        return None
    if max(levels) >= LEVELS.index(options.goal):
        return "goal"
    if len(winners) < levels.count(max(levels)):
        return "last_deal"
    return "shared" if options.friends and len(winners) > 1 else "highest"
