"""Plays one bot against another on the same deals from every side, so that the luck of the cards cancels."""

from collections.abc import Collection, Iterable
from hashlib import sha256
from statistics import fmean
from typing import Any, NamedTuple

from paizhuo.bots import answer
from paizhuo.bots.estimate import Estimate
from paizhuo.game import AnyGame, Bot, DealScore, Json, Sight
from paizhuo.options import Options
from paizhuo.refusal import Refusal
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


class IllegalMove(Exception):
    def __init__(self, bot: Bot, sight: Sight[Any, Any, Any], action: Json, refusal: Refusal) -> None:
        super().__init__(refusal.code)
        self.bot, self.sight, self.action, self.refusal = bot, sight, action, refusal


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
        player, sight = bot if seat in side else rival, deal.sight(seat)
        action = answer(deal.game, sight, player)
        try:
            deal = deal.move(seat, action).after
        except Refusal as refusal:
            raise IllegalMove(player, sight, action, refusal) from refusal
    return deal.game.score(deal.options, outcome.result)
