"""One seeded run: many players at many tables while everything fails, and then an audit of all of it.

cloud/ stands in for AWS and its faults, people/ sends the requests, and audits/ says what must hold.
A new write is an errand in people/errands.py, a way to meet in people/parties.py, or a step of
Device.fidget. What it must never do is a function in AUDITS, with a way to break it in
tests/proof/test_simulation_audits.py.
"""

from collections import Counter
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from tests.simulation.audits import (
    challenges,
    chat,
    clubs,
    leftovers,
    notices,
    openings,
    players,
    reviews,
    service,
    sleep,
    sockets,
    tables,
    talk,
    votes,
)
from tests.simulation.cloud.timers import Timers
from tests.simulation.people.accounts import App, Player
from tests.simulation.people.parties import ENTRANTS, closing_time, in_a_challenge
from tests.simulation.world import World

REGULARS = 14
"""Few enough that each sits at several tables at once."""

AUDITS = (
    tables.findings,
    players.findings,
    openings.findings,
    sleep.findings,
    votes.findings,
    reviews.findings,
    clubs.findings,
    challenges.findings,
    chat.findings,
    talk.findings,
    notices.findings,
    sockets.findings,
    leftovers.findings,
    service.findings,
)
"""Each is given the world, and yields the kind, place and description of whatever is wrong."""


class Finding(NamedTuple):
    kind: str
    where: str
    what: str


@dataclass
class Report:
    findings: list = field(default_factory=list)
    counts: Counter = field(default_factory=Counter)
    faults: Counter = field(default_factory=Counter)
    statuses: Counter = field(default_factory=Counter)
    digest: str = ""
    """Of every answer and its time."""


def simulate(seed, parties, closings=0):
    """Holds each party, which is a way to meet, a game's id and a variant, and that many closing times."""
    report = Report()
    entries = sum(ENTRANTS for way, *_ in parties if way is in_a_challenge)
    with World(seed, more_expert_tables=entries).installed() as world:
        Timers(world)
        world.scheduler.start(_play, world, parties, closings)
        world.scheduler.run()
        report.faults = +world.faults
        report.statuses = Counter(str(each.status or "no answer") for each in world.exchanges)
        world.faulty = False
        world.scheduler.start(_audit, world, report)
        world.scheduler.run()
    told = [(each.ended, each.status, each.text) for each in world.exchanges]
    report.counts, report.digest = +world.counts, sha256(repr(told).encode()).hexdigest()
    return report


def _play(world, parties, closings):
    app = App(world)
    for number in range(REGULARS if parties else 0):
        world.regulars.append(Player(world, f"Player {number}", *[app] * (number < 4), by_key=number < 2))
        world.regulars[-1].maybe_subscribe()
    app.listen()
    for way, game_id, variant in parties:
        world.scheduler.start(way, world, game_id, variant)
    for _ in range(closings):
        world.scheduler.start(closing_time, world)


def _audit(world, report):
    report.findings = [Finding(*found) for audit in AUDITS for found in audit(world)]
