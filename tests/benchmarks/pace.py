"""How long a deal takes by turns, with the normal bot's choices in the players' place."""

from random import Random
from statistics import mean, stdev

from paizhuo.table.answers import answer, hint
from tests.benchmarks.figures import Figure, report
from tests.benchmarks.planners import PLANNERS
from tests.table.tables import START, asked, full_table, order

DEALS = 200
GAMES = {
    "Shengji, two decks": ("shengji", {"deals": 4}, 26, 24),
    "Wushik": ("wushik", {}, 30, 23),
    "Lanzhou": ("lanzhou", {}, 15, 11),
}
USUAL = {"forced": True, "keep_stakes": True}
QUICK = USUAL | {"easy": True}


def over_deals(game, options, orders, play_deal):
    figures, seed = [], 0
    while len(figures) < DEALS:
        table, seed = full_table(game, seed, options=options, orders=orders), seed + 1
        chance = Random(seed)
        while table.live:
            figures.append(play_deal(table, chance))
    return figures


def answer_all(table, seat, deal):
    while table.deal.number == deal and seat in asked(table):
        answer(table, seat, hint(table, seat), START)


def hand_overs(table, chance):
    """How often the deal passes to another person. Each who answers in a secret round counts."""
    deal, sittings = table.deal.number, 0
    while table.live and table.deal.number == deal:
        answer_all(table, asked(table)[0], deal)
        sittings += 1
    return sittings - 1


def hours(planner=None):
    """Each of four people looks in at random, once an hour on average, answers all they owe, and plans."""

    def play_deal(table, chance):
        deal, passed = table.deal.number, 0.0
        while table.live and table.deal.number == deal:
            passed += chance.expovariate(len(table.seats))
            seat = chance.randrange(len(table.seats))
            answer_all(table, seat, deal)
            if planner and table.live and table.deal.number == deal:
                plan = planner(table.game_options, seat, table.game.view(table.state, seat))
                order(table, seat, plan=plan and plan | {"cursor": table.cursor})
        return passed

    return play_deal


def written(figures):
    return f"{mean(figures):.1f} ± {1.96 * stdev(figures) / len(figures) ** 0.5:.1f}"


def measure():
    for name, (game, options, most_hand_overs, most_hours) in GAMES.items():
        before, after = (over_deals(game, options, orders, hand_overs) for orders in (USUAL, QUICK))
        yield Figure(
            f"{name}: times that a deal passes to another person, with easy",
            written(after),
            f"at most {most_hand_overs}",
            mean(after) <= most_hand_overs,
            beside=f"without it {written(before)}",
        )
        before, easy = (over_deals(game, options, orders, hours()) for orders in (USUAL, QUICK))
        after = over_deals(game, options, QUICK, hours(PLANNERS[game]))
        yield Figure(
            f"{name}: hours for a deal, with easy and plans",
            written(after),
            f"at most {most_hours}",
            mean(after) <= most_hours,
            beside=f"with easy alone {written(easy)}, with neither {written(before)}",
        )


if __name__ == "__main__":
    report(measure())
