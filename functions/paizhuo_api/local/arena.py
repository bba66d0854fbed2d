"""`paizhuo arena`: two bots on the same deals from both sides, on every core."""

import sys
from argparse import Namespace
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from signal import SIG_DFL, SIGINT, signal

from tqdm import tqdm

from paizhuo.bots.arena import Duel, IllegalMove, Verdict, duel, verdict
from paizhuo.games import load_game
from paizhuo.match import options_from
from paizhuo.options import Options
from paizhuo.reading import parse_json
from paizhuo.refusal import Refusal
from paizhuo_api.local.guest_bots import BotFault, GuestBot

DEALS = range(2, 100_001)
JOBS = range(1, 62)
"""Windows allows no more."""
FEWEST_FOR_AN_INTERVAL = 30


def run(arguments: Namespace) -> int:
    game_id, names, typed = arguments.game, (arguments.bot, arguments.rival), arguments.options.strip()
    for flag, given, allowed in ("--deals", arguments.deals, DEALS), ("--jobs", arguments.jobs, JOBS):
        if given is not None and given not in allowed:
            return _fail(f"{flag} must be from {allowed[0]} to {allowed[-1]:,}.", 2)
    try:
        options = options_from(game_id, parse_json(typed.encode()) if typed.startswith("{") else typed)
        for name in names:
            GuestBot(game_id, name)
    except Refusal as refusal:
        return _fail(refusal.text.en, 2)
    except BotFault as fault:
        return _fail(str(fault), 2)
    # Ctrl-C is to end a worker, which would otherwise take it for one deal's error and begin the next.
    pool = ProcessPoolExecutor(arguments.jobs, initializer=signal, initargs=(SIGINT, SIG_DFL))
    try:
        duels = pool.map(partial(_duel, game_id, options, names, arguments.seed), range(arguments.deals))
        # With `disable=None` there is no bar unless somebody is watching.
        result = verdict(tqdm(duels, total=arguments.deals, unit="deal", leave=False, disable=None))
    except BotFault as fault:
        return _fail(str(fault), 1)
    except BrokenProcessPool:
        return _fail("A bot's process died: it crashed, exited or ran out of memory.", 1)
    finally:
        pool.shutdown(cancel_futures=True)
    print(_report(game_id, options, names, result))
    return 0


def _duel(game_id: str, options: Options, names: tuple[str, str], seed: str, number: int) -> Duel:
    bot, rival = (GuestBot(game_id, name) for name in names)
    try:
        return duel(load_game(game_id), options, bot, rival, f"{seed}/{number}")
    except IllegalMove as move:
        culprit = bot if move.bot is bot else rival
        fault = culprit.played_illegally(move.sight, move.action, move.refusal.text.en)
    except BotFault as raised:
        fault = raised
    raise BotFault(f"Deal {number + 1}: {fault}")


def _report(game_id: str, options: Options, names: tuple[str, str], result: Verdict) -> str:
    game, (bot, rival), (deals, won, points) = load_game(game_id), names, result
    if game.sides(options):
        how = f"from both sides\n  Deals won      {won.mean:.1%} ± {won.margin:.1%}"
    else:  # No share of the wins is then the even one.
        how = "with the first bot alone in each seat in turn"
    if abs(points.mean) <= points.margin:
        ruling = "On points, neither is clearly ahead."
    else:
        ruling = f"On points, {bot if points.mean > 0 else rival} is ahead."
    trust = ", and rough with so few deals" if deals < FEWEST_FOR_AN_INTERVAL else ""
    return (
        f"{bot} against {rival}: {deals:,} deals of {game.name.en}, each played {how}\n"
        f"  Points a deal  {points.mean:+.2f} ± {points.margin:.2f}\n"
        f"{ruling} Intervals are 95%{trust}."
    )


def _fail(message: str, status: int) -> int:
    print(message, file=sys.stderr)
    return status
