"""What waits in the queues. Each kind of job is a class here, and has a line in workers.py."""

import json
from abc import abstractmethod
from collections.abc import Callable
from random import uniform
from typing import Any, ClassVar, Literal, NamedTuple, cast

from pydantic import BaseModel, ConfigDict

from paizhuo.times import HOUR
from paizhuo_api.notify.notices import Notice

FORMAT = 2
"""A new kind, or a new field with a default, needs no new format."""

SHORTEST_WAIT = 5
LONGEST_WAIT = 4 * HOUR

_REFUSED_BY_SQS = {code: f"\\u{code:x}" for code in (0xFFFE, 0xFFFF)}
"""SQS takes only XML's characters. JSON has escaped all the others that it refuses."""


class Job(BaseModel):
    """It holds no hand, address or secret that it can leave in the store, as dead letters are kept."""

    model_config = ConfigDict(defer_build=True, hide_input_in_errors=True)
    KIND: ClassVar[str]
    THINKS: ClassVar[bool] = False
    """Whether it calls `Context.think`. On AWS those have a queue and a function of their own."""

    queued_at: int

    @property
    @abstractmethod
    def lane(self) -> str:
        """On one machine, a lane's jobs are done in order. Its first word is whose share they count in."""

    def age(self, now: int) -> int:
        """A job from the future counts as old, or a clock that was put back would have it tried for ever."""
        return abs(now - self.queued_at)

    @property
    def body(self) -> str:
        fields = {"format": FORMAT, "kind": self.KIND, **self.model_dump(mode="json")}
        return json.dumps(fields, ensure_ascii=False, separators=(",", ":")).translate(_REFUSED_BY_SQS)


class Delivery(Job):
    """One notice or chat message, for one subscription."""

    KIND = "delivery"

    owner: str
    subscription_id: str
    player_id: str | None = None
    """Whose notice it is. None for what is the app's own: a chat message, or a test."""
    payload: dict[str, Any]

    @property
    def lane(self) -> str:
        return f"{self.owner} {self.subscription_id}"

    @property
    def notice(self) -> Notice:
        return cast(Notice, self.payload)

    @property
    def is_test(self) -> bool:
        return self.payload.get("type") == "test"


class EmptyMailbox(Job):
    """The messages stay in the mailbox, which keeps their order and keeps hands out of the queue."""

    KIND = "empty_mailbox"

    partition: str

    @property
    def lane(self) -> str:
        return f"{self.partition} mailbox"


class AnswerInteraction(Job):
    """A Discord command that has had only its first response. Its text and token stay in the store."""

    KIND = "answer_interaction"

    interaction_id: str

    @property
    def lane(self) -> str:
        return self.KIND


class DeleteEndpoint(Job):
    """A phone's last subscription has ended."""

    KIND = "delete_endpoint"

    device: str

    @property
    def lane(self) -> str:
        return self.KIND


class ExpertsTurn(Job):
    """Experts owe decisions at a table."""

    KIND = "experts_turn"
    THINKS = True

    table_id: str
    occasion: str

    @property
    def lane(self) -> str:
        return f"{self.table_id} experts"


class Advise(Job):
    """Somebody has asked what the expert would have done at a move of a finished deal."""

    KIND = "advise"
    THINKS = True

    table_id: str
    deal: int
    frame: int

    @property
    def lane(self) -> str:
        return f"{self.table_id} advice"


class NewerJob(Job):
    """Stands for one that a later release queued, as after a rollback. Its own body stays in the queue."""

    KIND = "newer"

    @property
    def lane(self) -> str:
        return self.KIND


class Result(NamedTuple):
    """What came of one attempt at a job."""

    fate: Literal["Delivered", "Dropped", "Failed", "Waiting"]
    retry_in: int | None = None
    """Seconds until the next attempt, or None if there is to be none."""


def back_off(age: int, at_least: int = 0) -> int:
    """Waiting for as long as has passed already doubles each wait, with no count of attempts to keep."""
    return min(max(int(age * uniform(1, 1.2)), at_least, SHORTEST_WAIT), LONGEST_WAIT)


def read_job(body: str) -> Job:
    fields = json.loads(body)
    for older in range(fields["format"], FORMAT):
        fields = _UPGRADES[older](fields)
    kinds = {kind.KIND: kind for kind in Job.__subclasses__()}
    if fields["format"] > FORMAT or fields["kind"] not in kinds:
        return NewerJob(queued_at=fields.get("queued_at", 0))
    return kinds[fields["kind"]].model_validate(fields)


def _from_format_1(fields: dict[str, Any]) -> dict[str, Any]:
    """Every job had the shape of a delivery, and a made-up subscription stood for a mailbox."""
    if fields["subscription_id"] == "mailbox":
        return fields | {"kind": EmptyMailbox.KIND, "partition": fields["owner"]}
    return fields | {"kind": Delivery.KIND}


_UPGRADES: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {1: _from_format_1}
"""Each brings a job from its format to the next."""
