"""Each room and user has a mailbox, where messages wait in order until their platform has taken them.

Writing to one is all that a request does. The stream sees the write, and the queue sends a carrier.
"""

from collections.abc import Sequence

from pydantic import Field, PrivateAttr

from paizhuo.refusal import NotNow
from paizhuo.times import DAY, is_running
from paizhuo_api.chat.delivery.kept_replies import REPLY_LIFE
from paizhuo_api.chat.delivery.link_lines import LINK_LINE, toggle_mask
from paizhuo_api.chat.messages import LONGEST_TEXT, Message
from paizhuo_api.chat.platforms.configuration import APP_IDS, configured
from paizhuo_api.chat.platforms.contract import room_of, user_of, utf16_length
from paizhuo_api.service.accounts.apps import app_player_id
from paizhuo_api.service.accounts.owners import while_owned
from paizhuo_api.service.accounts.players import player_partition
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.errors import Unauthenticated
from paizhuo_api.service.ids import digest
from paizhuo_api.service.retry import retrying
from paizhuo_api.store.interface import Item, Key, Write
from paizhuo_api.telemetry import count

MAILBOX_SORT_KEY = "mailbox"
MOST_WAITING = 25
"""It keeps a mailbox within one item. Past it the oldest make way, since the newest say how things stand."""
STALE_AFTER = DAY
MAILBOX_LIFE = 30 * DAY


class Mailbox(Document):
    partition: str
    platform: str
    waiting: list[Message] = Field(default=[], repr=False)
    """The first may be on its way, so only its carrier touches it."""
    posted: int = 0
    posted_at: int = 0
    carrier: str | None = None
    held_until: int = 0
    """No other carrier starts before this, as one is at work or the platform has asked for a pause."""
    told: list[str] = []
    """The ids of the latest messages that told a room that this user cannot be reached."""
    _dropped: int = PrivateAttr(default=0)

    @property
    def key(self) -> Key:
        return Key(self.partition, MAILBOX_SORT_KEY)

    def is_held(self, now: int) -> bool:
        return is_running(self.held_until, now, STALE_AFTER)

    def add(self, message: Message, now: int) -> None:
        self.drop_stale(now)
        if LINK_LINE.search(message["text"]):
            message = toggle_mask(message, configured(self.platform).token)
        if len(self.waiting) > 1 and (both := _joined(self.waiting[-1], message)):
            self.waiting[-1] = both
        else:
            self.waiting.append(message)
        if len(self.waiting) > MOST_WAITING:
            del self.waiting[1]
            self._dropped += 1
        self.posted, self.posted_at, self.expires_at = self.posted + 1, now, now + MAILBOX_LIFE

    def drop_stale(self, now: int) -> None:
        if now - self.posted_at >= STALE_AFTER:
            self._dropped, self.waiting = self._dropped + len(self.waiting), []

    def count_dropped(self) -> None:
        """Called once it is written, since an attempt that met a conflict dropped nothing."""
        if self._dropped:
            count("MessagesDropped", self._dropped)


class _Posted(Document):
    batch_digest: str

    @property
    def key(self) -> Key:
        return Key(f"posted#{self.batch_digest}", "posted")


def post(ctx: Context, platform: str, messages: Sequence[Message], occasion: str | None = None) -> None:
    """Puts them all in their mailboxes or none, and once however often they come.

    An `occasion` names a batch that may come again with fewer messages, as after a user's deletion.
    """
    name = occasion or " ".join(message["id"] for message in messages)
    posted = _Posted(batch_digest=digest(f"{platform} {name}")[:32], expires_at=ctx.now() + REPLY_LIFE)

    def attempt() -> None:
        empty = [empty_mailbox(platform, message) for message in messages]
        found = {item.key: item for item in ctx.store.get_many([posted.key, *{box.key for box in empty}])}
        if posted.key in found:
            return
        boxes = {box.key: Mailbox.from_item(found[box.key]) if box.key in found else box for box in empty}
        for box, message in zip(empty, messages, strict=True):
            boxes[box.key].add(message, ctx.now())
        ctx.store.write([posted.put(), *(write for box in boxes.values() for write in _writes_for(ctx, box))])
        for box in boxes.values():
            box.count_dropped()

    if messages:
        retrying(ctx, attempt)


def forward(ctx: Context, platform: str, old: str, new: str) -> None:
    """Puts a moved room's messages ahead of those for its new id. A carrier at work does so itself."""

    def attempt() -> None:
        was, empty = Mailbox.find(ctx, _rooms_mailbox(platform, old).key), _rooms_mailbox(platform, new)
        if not (was and was.waiting) or (was.carrier and was.is_held(ctx.now())):
            return
        box = Mailbox.find(ctx, empty.key) or empty
        for each in was, box:
            each.drop_stale(ctx.now())
        on_its_way = 1 if box.carrier else 0
        box.waiting, later = box.waiting[:on_its_way], box.waiting[on_its_way:]
        for message in *was.waiting, *later:
            box.add({**message, "to": {"room": new}}, ctx.now())
        was.waiting, was.carrier = [], None
        ctx.store.write([was.put(), box.put()])
        for each in was, box:
            each.count_dropped()

    if old != new:
        retrying(ctx, attempt)


def _writes_for(ctx: Context, box: Mailbox) -> list[Write]:
    """A deleted player hears no more of their tables. But one who is no player may be told why not."""
    try:
        return while_owned(ctx, box.put())
    except (Unauthenticated, NotNow):
        box.waiting = [message for message in box.waiting if not message.get("table")]
        return [box.put()] if box.waiting else []


def empty_mailbox(platform: str, message: Message) -> Mailbox:
    """A user's holds hands, so it lies in their partition and is deleted with them."""
    if user := user_of(message):
        return Mailbox(partition=player_partition(app_player_id(APP_IDS[platform], user)), platform=platform)
    return _rooms_mailbox(platform, room_of(message) or "")


def _rooms_mailbox(platform: str, room: str) -> Mailbox:
    return Mailbox(partition=f"room#{digest(f'{APP_IDS[platform]} {room}')[:32]}", platform=platform)


def has_new_mail(old: Item | None, new: Item) -> bool:
    """False for a carrier's own writes."""
    return Mailbox.from_item(new).posted > (Mailbox.from_item(old).posted if old else 0)


def _joined(earlier: Message, later: Message) -> Message | None:
    """A quick game outruns what a platform lets a bot say in a room, so a backlog travels in fewer pieces."""
    text = f"{earlier['text']}\n\n{later['text']}"
    is_same_table = "table" in later and earlier.get("table") == later["table"]
    fits = room_of(later) and is_same_table and utf16_length(text) <= LONGEST_TEXT
    return {**earlier, **later, "text": text} if fits else None
