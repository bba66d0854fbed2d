"""How well the Wushik bot plays against random legal moves, and how many decisions a deal of bots takes."""

from random import Random

from paizhuo.games import load_bot
from paizhuo.games.wushik.game import GAME
from paizhuo.games.wushik.state import TEAMS, team_of
from tests.benchmarks.figures import Figure, report
from tests.games.kit import dealt, play_deal
from tests.games.wushik.kit import KIT

DEALS = 1000
LEAST_SHARE_WON = 0.85
MOST_DECISIONS = 60


def seeded_deals(count):
    rng, options = Random("wushik deals"), KIT.options("single")
    return [dealt(GAME, options, rng) for _ in range(count)]


def bots_win(start, team, rng):
    def choose(state, seat):
        if team_of(seat) == team:
            return load_bot(GAME.id)(GAME.sight(state.options, state, seat))
        return KIT.random_action(state, seat, rng)

    return GAME.outcome(play_deal(GAME, start, choose)).result["winning_team"] == team


def unforced_decisions(start):
    unforced = []

    def choose(state, seat):
        sight = GAME.sight(state.options, state, seat)
        unforced.append(GAME.forced(sight) is None)
        return load_bot(GAME.id)(sight)

    play_deal(GAME, start, choose)
    return sum(unforced)


def measure():
    deals, rng = seeded_deals(DEALS), Random("random players")
    won = sum(bots_win(start, team, rng) for start in deals for team in TEAMS) / (DEALS * len(TEAMS))
    yield Figure(
        "Wushik: deals that two bots win against two random players",
        f"{won:.1%} of {DEALS:,} deals, each played from both sides",
        f"at least {LEAST_SHARE_WON:.0%}",
        won >= LEAST_SHARE_WON,
    )
    decisions = sum(map(unforced_decisions, deals)) / DEALS
    yield Figure(
        "Wushik: unforced decisions in a deal of four bots",
        f"{decisions:.1f}, the mean of {DEALS:,} deals",
        f"at most {MOST_DECISIONS}",
        decisions <= MOST_DECISIONS,
    )


if __name__ == "__main__":
    report(measure())
