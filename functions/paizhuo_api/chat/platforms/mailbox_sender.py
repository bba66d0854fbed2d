"""Empties a mailbox. One carrier holds it at a time, which keeps its messages in order and single."""

from collections.abc import Callable
from contextlib import suppress

from paizhuo_api.chat.delivery.link_lines import toggle_mask
from paizhuo_api.chat.delivery.room_moves import move_room
from paizhuo_api.chat.messages import Message
from paizhuo_api.chat.platforms.configuration import APP_IDS, Off, configured
from paizhuo_api.chat.platforms.contract import (
    LONGEST_SEND,
    Moved,
    NotSent,
    Platform,
    Refused,
    Unanswered,
    Unreached,
    room_of,
    user_of,
)
from paizhuo_api.chat.platforms.mailboxes import MAILBOX_SORT_KEY, Mailbox, empty_mailbox, forward, post
from paizhuo_api.chat.platforms.undelivered import Advice, advice_for, private_copies
from paizhuo_api.service.context import Context
from paizhuo_api.service.ids import new_id
from paizhuo_api.service.retry import retrying
from paizhuo_api.store.interface import Key
from paizhuo_api.telemetry import count, logger

ROUND_SECONDS = 8
"""A carrier starts no message after this, so that its last is done within its Lambda's time."""
LONGEST_ROUND = ROUND_SECONDS + 3 * LONGEST_SEND
"""A refused message is followed by a greeting and a second try."""
HOLD_SECONDS = 130
"""Longer than a carrier lives, and shorter than the queue waits before it replaces one that died."""
MOST_TOLD = 20


class Held(Exception):
    """Messages are waiting, but it is not this carrier's turn for `rest` seconds or more."""

    def __init__(self, rest: int) -> None:
        super().__init__()
        self.rest = rest


def send_mail(ctx: Context, partition: str) -> int:
    """Returns how many messages the platform took. If any are left, raises Held or Unreached."""
    return _Carrier(ctx, Key(partition, MAILBOX_SORT_KEY)).round()


class _Carrier:
    def __init__(self, ctx: Context, key: Key) -> None:
        self._ctx, self._key, self._id = ctx, key, new_id()
        self._stop_at = ctx.clock() + ROUND_SECONDS
        self._sent = 0

    def round(self) -> int:
        box = self._change(self._hold)
        while box and box.waiting:
            if box.carrier != self._id:
                raise Held(0 if box.carrier else max(box.held_until - self._ctx.now(), 0))
            try:
                advice = self._deliver(box, box.waiting[0])
            except Moved as moved:
                self._follow(box, moved.room)
                break
            except Unreached as failure:
                _log(box, failure)
                failure.rest += bool(failure.rest)  # Our clock rounds down, and a pause must not.
                self._let_go(failure.rest)
                raise
            box = self._finish(box.waiting[0], advice)
        return self._sent

    def _deliver(self, box: Mailbox, message: Message) -> Advice | None:
        """If a private message is refused, what its room has yet to be told."""
        try:
            platform = configured(box.platform)
        except Off as off:  # Settings are cached, so the API may have seen them first.
            raise Unreached(str(off)) from None
        try:
            self._send(platform, message)
            return None
        except Refused as refusal:
            _log(box, refusal)
        post(self._ctx, box.platform, private_copies(self._ctx, box.platform, message))
        advice = advice_for(self._ctx, box.platform, platform.how_to_fetch, message)
        if advice and advice.message["id"] not in box.told:
            with suppress(Refused):
                user, room = user_of(message) or "", room_of(advice.message) or ""
                platform.open_private_chat(user, room, advice.greeting)
                self._send(platform, message)
                return None
        count("MessagesDropped")
        return advice

    def _follow(self, box: Mailbox, new: str) -> None:
        old = room_of(box.waiting[0]) or ""
        table_ids = {each["table"] for each in box.waiting if "table" in each}
        move_room(self._ctx, APP_IDS[box.platform], old, new, table_ids)
        self._let_go(0)
        forward(self._ctx, box.platform, old, new)

    def _send(self, platform: Platform, message: Message) -> None:
        try:
            platform.send(toggle_mask(message, platform.token))
        except Unanswered:
            # A platform that is only slow has the message, and would show it twice.
            if platform.drops_repeats:
                raise
        self._sent += 1

    def _finish(self, message: Message, advice: Advice | None) -> Mailbox | None:
        def finish(box: Mailbox) -> list[Mailbox]:
            box.waiting = [each for each in box.waiting if each["id"] != message["id"]]
            self._hold(box)
            if advice is None or advice.message["id"] in box.told:
                return []
            box.told = [*box.told, advice.message["id"]][-MOST_TOLD:]
            empty = empty_mailbox(box.platform, advice.message)
            room = Mailbox.find(self._ctx, empty.key) or empty
            room.add(advice.message, self._ctx.now())
            return [room]

        return self._change(finish)

    def _hold(self, box: Mailbox) -> None:
        """Takes or keeps the mailbox while there is work and time, and otherwise gives it up."""
        now = self._ctx.now()
        if box.carrier == self._id or not box.is_held(now):
            box.drop_stale(now)
            goes_on = box.waiting and self._ctx.clock() < self._stop_at
            box.carrier, box.held_until = (self._id, now + HOLD_SECONDS) if goes_on else (None, 0)

    def _let_go(self, rest: int) -> None:
        def let_go(box: Mailbox) -> None:
            if box.carrier == self._id:
                box.carrier, box.held_until = None, self._ctx.now() + rest

        self._change(let_go)

    def _change(self, change: Callable[[Mailbox], list[Mailbox] | None]) -> Mailbox | None:
        """`change` may return other mailboxes that it has changed."""

        def attempt() -> Mailbox | None:
            if box := Mailbox.find(self._ctx, self._key):
                before, others = box.put(), change(box) or []
                if box.put() != before:
                    self._ctx.store.write([each.put() for each in (box, *others)])
                    for each in box, *others:
                        each.count_dropped()
            return box

        return retrying(self._ctx, attempt)


def _log(box: Mailbox, failure: NotSent) -> None:
    logger.warning("not sent", extra={"platform": box.platform, "reason": str(failure)})
