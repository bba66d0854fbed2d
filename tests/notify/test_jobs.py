import json
import re

import pytest

from paizhuo.times import DAY
from paizhuo_api.notify import jobs
from paizhuo_api.notify.jobs import Delivery, EmptyMailbox, Job, read_job
from paizhuo_api.notify.workers import WORKERS, attempt
from tests.support.template import template

TAKEN_BY_SQS = re.compile("[\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]*")
TURN = Delivery(owner="player#1", subscription_id="s", player_id="1", payload={"type": "turn"}, queued_at=5)
MAIL = EmptyMailbox(partition="room#1", queued_at=5)


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


def test_every_kind_has_a_worker_and_a_name_of_its_own():
    assert set(WORKERS) == set(Job.__subclasses__())
    assert len({kind.KIND for kind in WORKERS}) == len(WORKERS)


@pytest.mark.parametrize("job", [TURN, MAIL])
def test_a_job_is_read_back_as_it_was_queued(job):
    assert read_job(job.body) == job


@pytest.mark.parametrize(
    ("job", "fields"),
    [
        (TURN, {"owner": "player#1", "subscription_id": "s", "player_id": "1", "payload": {"type": "turn"}}),
        (MAIL, {"owner": "room#1", "subscription_id": "mailbox", "player_id": None, "payload": {}}),
    ],
)
def test_a_job_of_the_first_format_is_upgraded_and_keeps_its_lane(job, fields):
    assert read_job(json.dumps({"format": 1, **fields, "queued_at": 5})) == job
    assert job.lane == f"{fields['owner']} {fields['subscription_id']}"


def test_any_text_makes_a_body_that_sqs_takes():
    text = "".join(chr(code) for code in (*range(0xD800), *range(0xE000, 0x10002), 0x10FFFF)) + "\\\uffff"
    job = TURN.model_copy(update={"payload": {"text": text}})
    assert TAKEN_BY_SQS.fullmatch(job.body) and read_job(job.body) == job


@pytest.mark.parametrize("newer", [{"format": jobs.FORMAT, "kind": "made_up"}, {"format": jobs.FORMAT + 1}])
@pytest.mark.parametrize("age", [0, 30 * DAY])
def test_a_newer_job_waits_and_is_a_dead_letter_before_sqs_would_expire_it(ctx, newer, age):
    result = attempt(ctx, read_job(json.dumps(newer | {"queued_at": ctx.now() - age})))
    queue = template()["Resources"]["Deliveries"]["Properties"]
    assert result.fate == "Waiting"
    assert 0 < result.retry_in * queue["RedrivePolicy"]["maxReceiveCount"] < queue["MessageRetentionPeriod"]
