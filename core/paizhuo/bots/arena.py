"""Plays one bot against another on the same deals from every side, so that the luck of the cards cancels."""

from collections.abc import Collection, Iterable
from hashlib import sha256
from statistics import fmean
from typing import NamedTuple

from paizhuo.bots.estimate import Estimate
from paizhuo.game import AnyGame, Bot, DealScore, Json
from paizhuo.options import Options
from paizhuo.running_deal import RunningDeal, start_deal


class Duel(NamedTuple):
    """How a bot did on one deal, as the mean over the sides that it played."""

    won: float
    points: float
    """What it scored beyond what its rival scores in its place."""


class Verdict(NamedTuple):
    deals: int
    won: Estimate
    points: Estimate


def duel(
    game: AnyGame, options: Options, bot: Bot, rival: Bot, seed: str, standing: Json | None = None
) -> Duel:
    """Where there are no lasting sides, the bot sits alone against the rest, in each seat in turn."""
    deal, _ = start_deal(game, options, standing, sha256(seed.encode()).digest(), ())
    sides = game.sides(options) or [[seat] for seat in range(game.seats(options))]
    scores = [(side[0], _played(deal, side, bot, rival)) for side in sides]
    # One side's gain is the other's loss. Lone seats' scores need not add up to nothing.
    par = 0.0 if game.sides(options) else fmean(_played(deal, (), bot, rival).points)
    return Duel(
        won=fmean(seat in score.winners for seat, score in scores),
        points=fmean(score.points[seat] for seat, score in scores) - par,
    )


def verdict(duels: Iterable[Duel]) -> Verdict:
    """The plays of one deal are not independent, so the intervals count deals."""
    won, points = zip(*duels, strict=True)
    return Verdict(len(won), Estimate.of(won), Estimate.of(points))


def _played(deal: RunningDeal, side: Collection[int], bot: Bot, rival: Bot) -> DealScore:
    while (outcome := deal.outcome) is None:
        seat = deal.owed[0].seat
        sight = deal.sight(seat)
        action = deal.game.routine(sight) or deal.game.forced(sight)
        deal = deal.move(seat, action or (bot if seat in side else rival)(sight)).after
    return deal.game.score(deal.options, outcome.result)
