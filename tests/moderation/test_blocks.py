from dataclasses import replace
from functools import partial

import pytest

from paizhuo_api.service.moderation import blocking
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.service.tables.matching import QuickMatch, quick_match
from tests.support.accounts import everything_in
from tests.support.races import caller_of, race

BLOCKS = "/v1/me/blocks"
WUSHIK = QuickMatch(game="wushik")


@pytest.fixture
def people(api):
    return [api.sign_up(f"Player {number}") for number in range(8)]


def block(player, other):
    return player.post(BLOCKS, {"player": other.id})


def match(player):
    return player.post("/v1/tables/match", {"game": "wushik"})["id"]


def test_a_block_is_listed_and_undone_and_both_can_be_sent_twice(people, clock):
    mei, bo, *_ = people
    made = block(mei, bo)
    clock.advance(5)
    assert block(mei, bo) == made and made.pop("left") == []
    assert (made["name"], mei.get(BLOCKS), bo.get(BLOCKS)["blocks"]) == (
        "Player 1",
        {"blocks": [made], "next": None},
        [],
    )
    bo.delete(f"{BLOCKS}/{mei.id}")
    assert mei.get(BLOCKS)["blocks"] == [made]
    for _ in range(2):
        mei.delete(f"{BLOCKS}/{bo.id}")
    assert mei.get(BLOCKS)["blocks"] == [] and match(mei) == match(bo)


def test_only_so_many_other_players_can_be_blocked_or_guessed_at(people, configure, monkeypatch):
    monkeypatch.setattr(blocking, "MOST_BLOCKS", 1)
    configure(rate_limits=True)
    mei, bo, lan, *_ = people
    block(mei, bo)
    refusal = partial(mei.refusal, "POST", BLOCKS)
    assert refusal({"player": lan.id}) == (409, "too_many_blocks")
    assert refusal({"player": mei.id}) == (422, "that_is_you")
    guesses = [refusal({"player": "nobody"})[1] for _ in range(11)]
    assert guesses == ["unknown_player"] * 10 + ["too_many_unknown_players"]


@pytest.mark.parametrize("blocker_comes_first", [True, False])
def test_the_two_sit_apart_and_the_others_fill_one_table_and_then_the_next(people, ctx, blocker_comes_first):
    first, second, *others = people
    block(first, second) if blocker_comes_first else block(second, first)
    one, two = match(first), match(second)
    assert one != two and (match(first), match(second)) == (one, two)
    assert list(map(match, others)) == [one] * 3 + [two] * 3
    assert {load_table(ctx, each).status for each in (one, two)} == {"playing"}


def test_a_newcomer_goes_to_the_table_that_is_nearest_to_starting(people):
    mei, bo, lan, tao, *_ = people
    block(mei, bo), block(mei, lan)
    assert match(mei) != match(bo) == match(lan) == match(tao)


def test_blocking_someone_in_ones_own_lobby_leaves_it_but_no_other_table(people):
    mei, bo, *_ = people
    shared, invited = match(bo), bo.post("/v1/tables", {"game": "wushik"})
    assert match(mei) == shared
    mei.post("/v1/tables/join", {"code": invited["code"]})
    assert block(mei, bo)["left"] == [shared]
    assert [each["id"] for each in mei.get("/v1/me/tables")["tables"]] == [invited["id"]]
    assert match(mei) != shared == match(bo)


def test_players_who_ask_at_once_still_sit_apart_and_fill_their_tables(people, ctx):
    block(people[0], people[1])
    views = race(ctx, [partial(quick_match, caller=caller_of(ctx, each), asked=WUSHIK) for each in people])
    tables = [load_table(ctx, each) for each in {view["id"] for view in views}]
    assert views[0]["id"] != views[1]["id"]
    # Four others may fill the first table before either of the two has asked.
    assert sorted(len(each.players) for each in tables) in ([4, 4], [1, 3, 4])


@pytest.mark.parametrize("asker_blocks", [True, False])
def test_a_request_that_was_on_its_way_heeds_a_block_that_lands_first(people, ctx, asker_blocks):
    waiting, asker, *_ = people
    lobby = match(waiting)
    blocks = [partial(block, asker, waiting) if asker_blocks else partial(block, waiting, asker)]

    class Overtaken:
        def __getattr__(self, name):
            return getattr(ctx.store, name)

        def write(self, writes):
            while blocks:
                blocks.pop()()
            ctx.store.write(writes)

    assert quick_match(replace(ctx, store=Overtaken()), caller_of(ctx, asker), WUSHIK)["id"] != lobby


def test_blocks_go_with_either_player(people, store):
    mei, bo, lan, *_ = people
    block(mei, bo), block(bo, mei), block(lan, bo)
    bo.delete("/v1/me")
    assert bo.id not in str(everything_in(store)) and lan.get(BLOCKS)["blocks"] == []
