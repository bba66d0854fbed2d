"""Talk among a table's players."""

from aws_lambda_powertools.event_handler import Response
from pydantic import Field

from paizhuo.reading import Input
from paizhuo.text import Lang
from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Router
from paizhuo_api.service.talk import reading, speaking
from paizhuo_api.service.talk.audio import MEDIA_TYPES
from paizhuo_api.service.talk.reading import TalkMessage, TalkPage, TalkState
from paizhuo_api.service.talk.speaking import LAST_SEQ, NewMessage, TalkChanges

router = Router("talk")

_ONLY_AS_AUDIO = {
    "Cache-Control": "no-store",
    "Content-Disposition": "attachment",
    "Content-Security-Policy": "default-src 'none'; sandbox",
    "X-Content-Type-Options": "nosniff",
}


class TalkQuery(Input):
    after: int = Field(
        default=0,
        ge=0,
        le=10**9,
        strict=False,
        description="The last `cursor`. Beyond the end, it finds the end.",
    )


@router.route("GET", "/v1/tables/{table_id}/talk", refusals=(403, 409))
def list_talk(call: Call, table_id: str, query: TalkQuery) -> TalkPage:
    """List the messages whose seq is above `after`, up to 50 a page. It is for the table's players alone."""
    return reading.read_talk(call.ctx, call.caller.player_id, table_id, query.after, _lang(call))


@router.route("POST", "/v1/tables/{table_id}/talk", idempotency_key=True, refusals=(403, 409))
def post_message(call: Call, table_id: str, body: NewMessage) -> TalkMessage:
    """Say something. Without a key, the same as your last message within 30 seconds is a repeat of it."""
    return speaking.say(call.ctx, call.caller.player_id, table_id, body, call.idempotency_key, _lang(call))


@router.route("PATCH", "/v1/tables/{table_id}/talk", refusals=(403, 409))
def change_talk(call: Call, table_id: str, body: TalkChanges) -> TalkState:
    """Mark talk as read, mute or unmute a player, or agree to more than ready phrases."""
    return speaking.change_talk(call.ctx, call.caller.player_id, table_id, body)


@router.route(
    "POST",
    "/v1/tables/{table_id}/talk/voice",
    idempotency_key=True,
    refusals=(403, 409),
    uploads=MEDIA_TYPES,
)
def post_voice_note(call: Call, table_id: str) -> TalkMessage:
    """Send a voice note. The body is the recording, of up to 15 seconds and 128 KB."""
    player_id, key = call.caller.player_id, call.idempotency_key
    return speaking.say_aloud(call.ctx, player_id, table_id, call.upload, key, _lang(call))


@router.route("GET", "/v1/tables/{table_id}/talk/{seq}/voice", refusals=(403,), downloads=MEDIA_TYPES)
def get_voice_note(call: Call, table_id: str, seq: str) -> Response[bytes]:
    """Get the recording of a voice note."""
    is_number = seq.isascii() and seq.isdigit() and int(seq) <= LAST_SEQ
    audio = reading.read_voice_note(call.ctx, call.caller.player_id, table_id, int(seq) if is_number else 0)
    return Response(200, audio.media_type, audio.data, dict(_ONLY_AS_AUDIO))


def _lang(call: Call) -> Lang | None:
    """Of the phrases. Where none is asked for, it is the player's own."""
    return call.lang if call.header("accept-language") else None
