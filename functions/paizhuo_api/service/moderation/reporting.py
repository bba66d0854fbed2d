"""Reporting a name or a message to the operator. Nothing tells the one who is reported."""

from base64 import b64encode
from typing import Annotated, Self

from pydantic import Field, model_validator
from typing_extensions import TypedDict

from paizhuo.reading import Input
from paizhuo.refusal import Refusal
from paizhuo.times import DAY, Timestamp, timestamp
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.accounts.players import Player, load_player
from paizhuo_api.service.context import Context
from paizhuo_api.service.ids import digest, new_id
from paizhuo_api.service.limits.allowances import REPORTS, spend
from paizhuo_api.service.moderation.items import Report, ReportedMessage, ReportLink, report_key
from paizhuo_api.service.moderation.others import PlayerId, other_player
from paizhuo_api.service.retry import retrying
from paizhuo_api.service.tables.access import viewer_seat
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.service.talk.items import find_audio
from paizhuo_api.service.talk.reading import find_message, no_such_message, table_to_talk_at, text_of

REPORT_LIFE = 90 * DAY
LONGEST_NOTE = 300


class NewReport(Input):
    """Of a player's name, or with `table` and `message` of something that they said."""

    player: PlayerId
    table: Annotated[str, Field(min_length=1, max_length=64)] | None = Field(
        default=None, description="Where you saw it. An ended table keeps the name that they had then."
    )
    message: Annotated[int, Field(ge=1, lt=10**9)] | None = Field(default=None, description="Its `seq`.")
    note: Annotated[str, Field(max_length=LONGEST_NOTE)] | None = Field(
        default=None, description="For the operator."
    )

    @model_validator(mode="after")
    def _names_the_table(self) -> Self:
        if self.message and not self.table:
            raise Refusal(
                "invalid_field", "Send `table` with `message`.", "`message` 要和 `table` 一起发送。"
            )
        return self


class FiledReport(TypedDict):
    id: str
    created_at: Timestamp


def report(ctx: Context, caller: Caller, asked: NewReport) -> FiledReport:
    """The same name or message from the same reporter is the same report."""

    def attempt() -> Report:
        reporter, other = load_player(ctx, caller.player_id), other_player(ctx, caller, asked.player)
        name, now = _name_as_seen(ctx, reporter, other, asked.table), ctx.now()
        mark = digest(f"{other.id} {(asked.table, asked.message) if asked.message else [name]}")[:32]
        receipt = ReportLink(side="by", player_id=reporter.id, mark=mark, report_id=new_id())
        if earlier := ReportLink.find(ctx, receipt.key):
            found = Report.find(ctx, report_key(earlier.report_id))
            if found and found.created_at + REPORT_LIFE > now:
                return found
            receipt.version = earlier.version
        made = Report(
            id=receipt.report_id,
            created_at=now,
            reporter_id=reporter.id,
            note=(asked.note or "").strip() or None,
            player_id=other.id,
            name=name,
            table_id=asked.table,
            message=_copy_of_message(ctx, reporter, asked),
        )
        link = ReportLink(side="of", player_id=other.id, mark=made.id, report_id=made.id)
        made.expires_at = receipt.expires_at = link.expires_at = now + REPORT_LIFE
        counted = spend(ctx, REPORTS, reporter.id, reporter.app_id)
        ctx.store.write(
            [made.put(), receipt.put(), link.put(), reporter.unchanged(), other.unchanged(), *counted]
        )
        return made

    filed = retrying(ctx, attempt)
    return {"id": filed.id, "created_at": timestamp(filed.created_at)}


def _name_as_seen(ctx: Context, reporter: Player, other: Player, table_id: str | None) -> str:
    if table_id is None:
        return other.name
    table = load_table(ctx, table_id)
    viewer_seat(table, reporter.id)
    seated = table.taken[table.players[other.id]].person if other.id in table.players else None
    return (seated or other).name


def _copy_of_message(ctx: Context, reporter: Player, asked: NewReport) -> ReportedMessage | None:
    """Even if the reporter has since muted its author."""
    if not (asked.table and asked.message):
        return None
    message = find_message(ctx, table_to_talk_at(ctx, asked.table, reporter.id).id, asked.message)
    if message is None or message.player_id != asked.player:
        raise no_such_message()
    voice, audio = message.words.voice, find_audio(ctx, message)
    return ReportedMessage(
        seq=message.seq,
        text=text_of(message.words).say(reporter.lang),
        media_type=voice.media_type if voice else None,
        audio=b64encode(audio).decode() if audio else None,
    )
