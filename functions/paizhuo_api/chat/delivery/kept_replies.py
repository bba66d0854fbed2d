"""What is kept of a message for 48 hours, so that a repeat of it gets the same reply and plays nothing."""

import json
from typing import Any, NamedTuple

from pydantic import Field

from paizhuo.times import DAY
from paizhuo_api.chat.messages import Incoming, Reply
from paizhuo_api.service.accounts.owners import while_owned
from paizhuo_api.service.accounts.players import player_partition
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.ids import digest
from paizhuo_api.store.interface import Key

REPLY_LIFE = 2 * DAY


class BoundMove(NamedTuple):
    table_id: str
    decision: str
    action: dict[str, Any]


class KeptReply(Document):
    """A reply holds hands, so it lies in its sender's partition and is deleted with them."""

    player_id: str
    message_digest: str
    move: BoundMove | None = Field(default=None, repr=False)
    """Written before the move is tried, so that no later try can take it to another decision."""
    reply: Reply | None = Field(default=None, repr=False)
    """Written in one transaction with the change that it tells of."""

    @property
    def key(self) -> Key:
        return Key(player_partition(self.player_id), f"chat#{self.message_digest}")

    def bind(self, ctx: Context, move: BoundMove) -> None:
        self.move = move
        ctx.store.write(while_owned(ctx, self.put()))
        self.version += 1


def load_kept_reply(ctx: Context, player_id: str, incoming: Incoming) -> KeptReply:
    """The one that an earlier delivery began, or a new one. A player's id stands for their app too."""
    message_digest = digest(json.dumps([player_id, incoming.room, incoming.message_id]))[:32]
    new = KeptReply(player_id=player_id, message_digest=message_digest, expires_at=ctx.now() + REPLY_LIFE)
    earlier = KeptReply.find(ctx, new.key)
    if earlier and (earlier.expires_at or 0) > ctx.now():
        return earlier
    new.version = earlier.version if earlier else 0
    return new
