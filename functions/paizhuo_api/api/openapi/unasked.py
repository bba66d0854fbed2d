"""What the server sends without being asked: notices, an app's chat messages, and a socket's signals."""

from typing import Any

from paizhuo_api.api.openapi.components import Components, name_in
from paizhuo_api.api.openapi.game_forms import open_union, tagged
from paizhuo_api.api.openapi.generator import ANSWER, Schema
from paizhuo_api.chat.messages import Message
from paizhuo_api.notify.notices import Notice, PushedNotice
from paizhuo_api.notify.signals import Signal

_SIGNED = [
    {"name": name, "in": "header", "required": True, "description": text, "schema": {"type": "string"}}
    for name, text in {
        "webhook-id": "The body's `id`, which is the same on each retry.",
        "webhook-timestamp": "When this attempt was made, in seconds since 1970.",
        "webhook-signature": "As Standard Webhooks lays down, with the subscription's `secret`.",
    }.items()
]
_OUTCOMES = {
    "2XX": {"description": "Received. After anything else it is sent again."},
    "410": {"description": "Ends the subscription."},
}


def webhooks(components: Components) -> Schema:
    notice = _any(components, Notice, "The body of a webhook.")
    message = {"anyOf": [components.describe(Message, ANSWER), components.describe(Notice, ANSWER)]}
    return {
        "notice": _posted("receive_notice", "Hear that something has happened to a player", notice),
        "message": _posted("receive_message", "Take an app's chat message to send on, or a test", message),
    }


def beside_http(components: Components) -> list[Schema]:
    """OpenAPI has no place for these, so they are only named."""
    return [
        _any(components, PushedNotice, "The data of a Web Push message."),
        _any(components, Signal, "A message on the WebSocket of `POST /v1/me/live`."),
    ]


def _any(components: Components, form: Any, description: str) -> Schema:
    """One of today's types, or of a later release's."""
    known = components.describe(form, ANSWER)
    return open_union(components, f"Any{name_in(known)}", description, [known], tagged("type"))


def _posted(name: str, summary: str, schema: Schema) -> Schema:
    body = {"required": True, "content": {"application/json": {"schema": schema}}}
    operation = {"operationId": name, "tags": ["subscriptions"], "summary": summary, "parameters": _SIGNED}
    return {"post": operation | {"requestBody": body, "responses": _OUTCOMES, "security": []}}
