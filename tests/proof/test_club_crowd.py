"""200 members finish at the same moment."""

from collections import Counter

from paizhuo.times import MINUTE
from paizhuo_api.notify.fan_out import jobs_for
from paizhuo_api.service.tables.sweep import sweep
from tests.clubs.kit import club, finish, pages, store  # noqa: F401
from tests.support.races import race


def test_each_result_counts_once(club, ctx, clock):  # noqa: F811
    """Each member is at two tables, with different people, and the feed brings every change twice."""
    people = [club.admin, *club.joined(*(f"P{number}" for number in range(199)))]
    rounds = people, people[2:] + people[:2]
    tables = [club.open(each[first : first + 4])["id"] for each in rounds for first in range(0, 200, 4)]
    ctx.store.changes.clear()
    race(ctx, [lambda ctx, table_id=table_id: finish(ctx, table_id) for table_id in tables])
    race(ctx, [lambda ctx, change=change: jobs_for(ctx, *change) for change in ctx.store.changes * 2])
    clock.advance(2 * MINUTE)
    sweep(ctx, lambda: True)
    for query in "game=wushik", "game=wushik&month=2027-01":
        tallies = Counter(club.figures("rated", "tables", "wins", "score", query=query).values())
        assert tallies == {(2, 2, 2, 6): 100, (2, 2, 0, -6): 100}
    assert sorted(each["table"] for each in pages(club.admin, f"{club.path}/results", "results")) == sorted(
        tables
    )
