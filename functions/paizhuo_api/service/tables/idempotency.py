"""Idempotency keys: a request for a table that is sent again gets the table that it got before."""

import json
from typing import Any

from paizhuo.reading import Input
from paizhuo.refusal import Refusal
from paizhuo.times import DAY
from paizhuo_api.service.accounts.players import player_partition
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.ids import digest, new_id
from paizhuo_api.store.interface import Key, Put

KEY_LIFE = 2 * DAY

_ALWAYS_DIGESTED = {
    *("game", "options", "bots", "seat", "public", "clock", "orders"),
    *("turn_seconds", "bank_seconds", "win", "forced", "claims", "keep_stakes", "autoplay"),
}
"""The first release's fields. A later one counts only when it is used, so that a key outlives an upgrade."""


class TableRequest(Document):
    """It is written in the transaction that does what was asked, so there is never one without the other."""

    player_id: str
    key_digest: str
    body_digest: str
    table_id: str = ""

    @property
    def key(self) -> Key:
        return Key(player_partition(self.player_id), f"request#{self.key_digest}")

    def earlier_table(self, ctx: Context) -> str | None:
        earlier = TableRequest.find(ctx, self.key)
        if earlier and earlier.body_digest != self.body_digest:
            raise key_reused()
        return earlier.table_id if earlier else None

    def was_made_at(self, ctx: Context, table_id: str) -> bool:
        """For a request that changes a table that is there already."""
        earlier = self.earlier_table(ctx)
        if earlier not in (None, table_id):
            raise key_reused()
        return earlier is not None

    def granting(self, table_id: str, now: int) -> Put:
        return self.model_copy(update={"table_id": table_id, "expires_at": now + KEY_LIFE}).put()


def table_request(player_id: str, idempotency_key: str | None, body: Input) -> TableRequest:
    """A request without a key gets one, by which it knows its own write if the store's reply is lost."""
    body_digest = digest(json.dumps(_digested(body), sort_keys=True))
    return TableRequest(
        player_id=player_id, key_digest=digest(idempotency_key or new_id()), body_digest=body_digest
    )


def key_reused() -> Refusal:
    return Refusal(
        "key_reused",
        "That Idempotency-Key was used for a different request. Use a new one.",
        "这个 Idempotency-Key 已用于另一个请求，请换一个。",
    )


def _digested(body: Input) -> dict[str, Any]:
    used = body.model_dump(exclude_defaults=True).keys()
    return {
        name: _digested(inner) if isinstance(inner := getattr(body, name), Input) else value
        for name, value in body.model_dump(mode="json").items()
        if name in _ALWAYS_DIGESTED or name in used
    }
