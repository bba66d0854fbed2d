"""The fault simulation at length: every variant, seed after seed, until 100,000 moves are acknowledged.

Run by itself, it takes a smaller number of moves as its argument.
"""

import sys
from itertools import count, cycle

from paizhuo.games import GAME_IDS
from tests.benchmarks.figures import Figure, report
from tests.games.kit import kit_for
from tests.simulation.audits.moves import PLAYER
from tests.simulation.people.parties import by_invite, by_quick_match, in_a_challenge, in_a_club, in_chat
from tests.simulation.run import Report, simulate

MOVES = 100_000
WAYS = (by_invite, by_invite, by_quick_match, in_chat, in_a_club, in_a_challenge)
CLOSINGS = 2
FINDINGS_SHOWN = 20


def measure(moves=MOVES):
    total, acknowledged = Report(), f"moves by {PLAYER}"
    variants = {game_id: cycle(kit_for(game_id).variants) for game_id in GAME_IDS}
    for seed in count():
        parties = [(way, game_id, next(variants[game_id])) for game_id in GAME_IDS for way in WAYS]
        run = simulate(seed, parties, CLOSINGS)
        total.findings += [f"seed {seed}, {each.where}: {each.kind}: {each.what}" for each in run.findings]
        total.counts += run.counts
        total.faults += run.faults
        total.statuses += run.statuses
        if total.counts[acknowledged] > moves or not run.counts[acknowledged]:
            break
    yield Figure(
        "Fault simulation: moves lost or doubled, tables stuck, leaks, bad records and other findings",
        f"{len(total.findings)} in {total.counts[acknowledged]:,} acknowledged moves, seeds 0 to {seed}",
        f"none in over {MOVES:,}",
        not total.findings and total.counts[acknowledged] > MOVES,
    )
    yield from (Figure("Fault simulation, finding", each) for each in total.findings[:FINDINGS_SHOWN])
    yield Figure("Fault simulation, play", _listed(total.counts))
    yield Figure("Fault simulation, faults", _listed(total.faults))
    yield Figure("Fault simulation, statuses", _listed(total.statuses))


def _listed(counts):
    return "; ".join(f"{name}: {number:,}" for name, number in sorted(counts.items()))


if __name__ == "__main__":
    report(measure(*map(int, sys.argv[1:])))
