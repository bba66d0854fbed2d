"""The fault simulation at length: every variant, seed after seed, on every core.

Run by itself, it takes a number of moves and a first seed, so that a long run can be made in parts.
"""

import gc
import sys
from multiprocessing import Pool

from tqdm import tqdm

from paizhuo.games import GAME_IDS
from tests.benchmarks.figures import Figure, report
from tests.games.kit import kit_for
from tests.simulation.audits.moves import PLAYER
from tests.simulation.people.parties import by_invite, by_quick_match, in_a_challenge, in_a_club, in_chat
from tests.simulation.people.votes import by_vote
from tests.simulation.run import Report, simulate

MOVES = 1_000_000
WAYS = (by_invite, by_invite, by_quick_match, in_chat, in_a_club, in_a_challenge, by_vote)
CLOSINGS = 2
MOST_SEEDS = 10_000
FINDINGS_SHOWN = 20
ACKNOWLEDGED = f"moves by {PLAYER}"


def measure(moves=MOVES, first_seed=0):
    total = Report()
    with tqdm(total=moves, unit=" moves", disable=None) as progress:
        for seed, run in _runs(first_seed):
            total.findings += [
                f"seed {seed}, {each.where}: {each.kind}: {each.what}" for each in run.findings
            ]
            total.counts += run.counts
            total.faults += run.faults
            total.statuses += run.statuses
            progress.update(run.counts[ACKNOWLEDGED])
            if total.counts[ACKNOWLEDGED] > moves or not run.counts[ACKNOWLEDGED]:
                break
    played = total.counts[ACKNOWLEDGED]
    yield Figure(
        "Fault simulation: moves lost or doubled, tables stuck, leaks, bad records and other findings",
        f"{len(total.findings)} in {played:,} acknowledged moves, seeds {first_seed} to {seed}",
        f"none in over {MOVES:,}",
        not total.findings and played > MOVES,
    )
    yield from (Figure("Fault simulation, finding", each) for each in total.findings[:FINDINGS_SHOWN])
    yield Figure("Fault simulation, play", _listed(total.counts))
    yield Figure("Fault simulation, faults", _listed(total.faults))
    yield Figure("Fault simulation, statuses", _listed(total.statuses))


def run_seed(seed):
    """It depends on the seed alone, so a finding can be seen again by itself."""
    parties = []
    for game_id in GAME_IDS:
        variants = list(kit_for(game_id).all_variants)
        turns = enumerate(WAYS, seed * len(WAYS) + seed // len(variants))
        parties += [(way, game_id, variants[turn % len(variants)]) for turn, way in turns]
    return simulate(seed, parties, CLOSINGS)


def _runs(first_seed):
    seeds = range(first_seed, first_seed + MOST_SEEDS)
    # A run keeps nearly all that it makes for its audit, so its garbage is left for its process's end.
    with Pool(initializer=gc.disable, maxtasksperchild=1) as pool:  # Leaving it ends the runs under way.
        yield from zip(seeds, pool.imap(run_seed, seeds), strict=True)


def _listed(counts):
    return "; ".join(f"{name}: {number:,}" for name, number in sorted(counts.items()))


if __name__ == "__main__":
    report(measure(*map(int, sys.argv[1:])))
