"""How soon ratings rank players of known strengths, in made-up results and in real play."""

from random import Random
from statistics import correlation, mean

from paizhuo.games import GAME_IDS, load_bot, load_game
from paizhuo.running_deal import start_deal
from paizhuo_api.service.clubs.ratings import NEWCOMER, rated
from tests.benchmarks.figures import Figure, report
from tests.openapi.matches import of_deals

FORMS = {"two pairs": (4, [(0, 2), (1, 3)]), "four alone": (4, []), "six alone": (6, [])}
"""The seats and sides of Wushik and Shengji, of mahjong, and of finding friends."""

STRENGTHS = [1200 + 40 * rank for rank in range(16)]
LUCK_OF_THE_DEAL = 300
"""So a pair that is 100 stronger in each seat wins 63 tables in 100."""
AFTER = (10, 30, 100, 300)
SEEDS = 20
TARGET = 0.9

CARELESSNESS = (0.9, 0.6, 0.3, 0)
"""In real play, how often each of two players makes any legal move in place of the normal bot's."""
REAL_TABLES = 100


def league(rng, players, seats, sides, play, after):
    """The ratings once everyone has had each number of tables, on average. Some play thrice as often."""
    ratings, keenness, played = [NEWCOMER] * players, [rng.uniform(1, 3) for _ in range(players)], 0
    for tables in after:
        while played * seats < tables * players:
            seated = sorted(range(players), key=lambda each: rng.expovariate(keenness[each]))[:seats]
            rng.shuffle(seated)
            for player, new in zip(
                seated, rated([ratings[p] for p in seated], sides, play(seated)), strict=True
            ):
                ratings[player] = new
            played += 1
        yield [rating.strength for rating in ratings]


def agreement(form, seed, after=AFTER):
    """Spearman's correlation of ratings with strengths, after each number of tables."""
    rng, (seats, partners) = Random(seed), FORMS[form]

    def play(seated):
        shown = [rng.gauss(STRENGTHS[player], LUCK_OF_THE_DEAL) for player in seated]
        side_of = {seat: side for side in partners for seat in side}
        scores = [round(sum(shown[each] for each in side_of.get(seat, [seat]))) for seat in range(seats)]
        return {"winners": [seat for seat in range(seats) if scores[seat] == max(scores)], "scores": scores}

    return [
        correlation(list(range(len(ratings))), [sorted(ratings).index(each) for each in ratings])
        for ratings in league(rng, len(STRENGTHS), seats, partners, play, after)
    ]


def real_play(game_id):
    """The mean rating at each carelessness, weakest first."""
    rng, game, bot = Random(1), load_game(game_id), load_bot(game_id)
    options = game.read_options(of_deals(game_id, 1))

    def play(seated):
        deal, _ = start_deal(game, options, None, rng.randbytes(32), [""] * len(seated))
        while not deal.outcome:
            seat = game.owed(deal.state)[0].seat
            choose = game.any_action if rng.random() < CARELESSNESS[seated[seat] // 2] else bot
            deal = deal.move(seat, choose(deal.sight(seat))).after
        return deal.outcome.final

    (ratings,) = league(rng, 2 * len(CARELESSNESS), 4, game.sides(options), play, [REAL_TABLES])
    return [round(mean(ratings[first : first + 2])) for first in range(0, len(ratings), 2)]


def measure():
    for form in FORMS:
        means = [mean(each) for each in zip(*(agreement(form, seed) for seed in range(SEEDS)), strict=True)]
        yield Figure(
            f"Ratings against strengths, {form}",
            ", ".join(f"{each:.2f} after {tables}" for each, tables in zip(means, AFTER, strict=True)),
            f"over {TARGET} after 100",
            means[AFTER.index(100)] > TARGET,
        )
    for game_id in GAME_IDS:
        ratings = real_play(game_id)
        yield Figure(f"Ratings in real play, {game_id}", str(ratings), "rising", ratings == sorted(ratings))


if __name__ == "__main__":
    report(measure())
