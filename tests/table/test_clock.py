from datetime import datetime
from random import Random

import pytest

from paizhuo.games import load_bot
from paizhuo.reading import read
from paizhuo.refusal import Refusal
from paizhuo.table.clock import QuietHours, runs_out_at, time_run
from paizhuo.table.seating import update_person
from paizhuo.table.timeouts import due_at, settle
from paizhuo.table.views import view_of
from paizhuo.times import DAY, HOUR, MINUTE, timestamp
from tests.table.tables import START, asked, full_table, moves_of, order, person, send_hint


def quiet(start="22:00", end="08:00", zone="UTC"):
    return QuietHours(start=start, end=end).in_zone(zone)


def at(moment):
    return int(datetime.fromisoformat(moment).timestamp())


def allowed(table, now):
    return table.taken[asked(table)[0]].question.timer.deadline - now


@pytest.mark.parametrize(
    ("start", "hours", "end"),
    [
        ("2027-01-10T12:00-05:00", 3, "2027-01-10T15:00-05:00"),
        ("2027-01-10T21:00-05:00", 1, "2027-01-10T22:00-05:00"),
        ("2027-01-10T21:00-05:00", 3, "2027-01-11T10:00-05:00"),
        ("2027-01-11T03:00-05:00", 1, "2027-01-11T09:00-05:00"),
        ("2027-01-10T12:00-05:00", 28, "2027-01-12T12:00-05:00"),
        ("2027-03-13T21:00-05:00", 3, "2027-03-14T10:00-04:00"),
        ("2027-11-06T21:00-04:00", 3, "2027-11-07T10:00-05:00"),
    ],
)
def test_a_clock_stands_still_in_quiet_hours_even_across_a_daylight_saving_change(start, hours, end):
    assert runs_out_at(at(start), hours * HOUR, quiet(zone="America/New_York")) == at(end)


def test_time_run_agrees_with_runs_out_at():
    rng = Random(0)
    for _ in range(300):
        begins = rng.randrange(48) * 30
        ends = (begins + rng.randint(1, 24) * 30) % (24 * 60)
        zone = rng.choice(["Asia/Shanghai", "Europe/London", "America/Santiago", "Australia/Lord_Howe"])
        hours = quiet(*(f"{minutes // 60}:{minutes % 60:02}" for minutes in (begins, ends)), zone)
        start, seconds = START + rng.randrange(365 * DAY), rng.randrange(1, 28 * DAY)
        assert time_run(start, runs_out_at(start, seconds, hours), hours) == seconds


@pytest.mark.parametrize(("start", "end"), [("20:00", "08:01"), ("08:00", "8:00"), ("24:01", "01:00")])
def test_quiet_hours_last_at_most_twelve(start, end):
    with pytest.raises(Refusal):
        read(QuietHours, {"start": start, "end": end})


def test_midnight_may_be_written_24_00():
    def quiet(start, end):
        return read(QuietHours, {"start": start, "end": end}).in_zone("UTC")

    assert quiet("24:00", "07:00") == quiet("00:00", "07:00")
    assert quiet("22:00", "24:00") == quiet("22:00", "00:00")


@pytest.mark.parametrize(("turn", "seconds"), [(HOUR - 1, HOUR - 1), (HOUR, 9 * HOUR)])
def test_only_clocks_of_an_hour_or_more_stand_still(turn, seconds):
    assert allowed(full_table(quiet=quiet(), clock={"turn_seconds": turn}), START) == seconds


def test_new_quiet_hours_move_no_open_deadline():
    table = full_table(bots=3)
    update_person(table, person(0, quiet()))
    assert allowed(table, START) == DAY
    send_hint(table)
    assert allowed(table, START) == DAY + 18 * HOUR


def test_the_bank_is_drawn_on_only_after_the_turn():
    table = full_table(bots=3, clock={"turn_seconds": 60, "bank_seconds": 100})
    for now, bank in (START + 60, 100), (START + 150, 70), (START + 151, 70):
        send_hint(table, now)
        seen = view_of(table, 0)
        assert (seen["bank_seconds"], seen["decision"]["deadline"]) == (bank, timestamp(now + 60 + bank))
    settle(table, START + DAY)
    assert allowed(table, START + DAY) == 60


def test_quiet_hours_cost_no_bank():
    noon = START + 12 * HOUR
    table = full_table(
        bots=3, now=noon, quiet=quiet(), clock={"turn_seconds": 9 * HOUR, "bank_seconds": 5 * HOUR}
    )
    send_hint(table, START + DAY + 9 * HOUR)
    assert table.taken[0].bank == 3 * HOUR


def test_one_reminder_falls_due_before_the_deadline_and_shows_in_no_view():
    table = full_table()
    views = [view_of(table, seat) for seat in range(4)]
    assert due_at(table, START) == START + 18 * HOUR
    settle(table, START + 18 * HOUR)
    assert due_at(table, START) == START + DAY
    settle(table, START + DAY - 1)
    assert [view_of(table, seat) for seat in range(4)] == views


def test_at_the_deadline_the_bot_makes_that_one_decision():
    table = full_table(bots=3)
    suggested, before = load_bot(table.game_id)(table.sight(0)), len(moves_of(table))
    settle(table, START + DAY)
    assert [move for move in moves_of(table)[before:] if move[0] == 0] == [(0, suggested)]
    assert asked(table) == [0]


def test_two_misses_in_a_row_turn_autoplay_on_until_the_player_turns_it_off():
    table = full_table(clock={"turn_seconds": MINUTE})
    [seat], now = asked(table), START

    def come_round_and(miss):
        nonlocal now
        while asked(table) != [seat]:
            send_hint(table, now)
        now += MINUTE * miss
        settle(table, now) if miss else send_hint(table, now)
        return table.taken[seat].orders.autoplay

    assert [come_round_and(miss) for miss in (True, False, True, True)] == [False, False, False, True]
    order(table, seat, autoplay=False)
    assert not come_round_and(miss=True)
