"""What goes into the text layer and what comes out. The routes import this on every cold start."""

from typing import Annotated, NamedTuple, NotRequired

from pydantic import AwareDatetime, BeforeValidator, Field
from typing_extensions import TypedDict

from paizhuo.reading import Input, LanguageTag

LONGEST_TEXT = 1800
"""Of a message that is sent, in UTF-16 units. Discord takes 2,000, which leaves room for mentions."""
LONGEST_BUTTON = 64
"""Of a button's `text`, in bytes: all that Telegram holds."""


def _as_text(given: object) -> object:
    """Many platforms number their users, rooms and messages."""
    return str(given) if type(given) is int else given


PlatformId = Annotated[str, Field(min_length=1, max_length=128), BeforeValidator(_as_text)]


class Sender(Input):
    id: PlatformId = Field(description="The same as in the header `Paizhuo-User`.")
    name: str = Field(default="", max_length=256, description="It is put on one line and cut to 64.")


class Incoming(Input):
    """Something that one of your users typed, or the `text` of a button that they pressed."""

    message_id: PlatformId = Field(description="Sent again within 48 hours, it gets the same reply.")
    room: PlatformId | None = Field(description="Null in a private chat.")
    former_room: PlatformId | None = Field(
        default=None, description="If the room had another id until now. Its tables and settings follow it."
    )
    user: Sender
    text: str = Field(max_length=10_000, examples=["new wushik"])
    sent_at: AwareDatetime | None = Field(
        default=None, strict=False, description="A move sent before its decision opened is refused."
    )
    lang: LanguageTag | None = Field(default=None, description="Left out, the language of the command.")


class ToRoom(TypedDict):
    room: str


class ToUser(TypedDict):
    user: str


class Button(TypedDict):
    """When it is pressed, send `text` as a message from whoever pressed it. It has at most 64 bytes."""

    label: str
    text: str


class Mention(TypedDict):
    """One of your users whose turn it is. `name` is as it stands in the text."""

    id: str
    name: str


class Message(TypedDict):
    """Plain text to send as it is. One for a user must reach nobody else.

    `room` is where to say so if a message for a user cannot be delivered.
    """

    id: str
    to: ToRoom | ToUser
    text: str
    table: NotRequired[str]
    buttons: NotRequired[list[Button]]
    mentions: NotRequired[list[Mention]]
    room: NotRequired[str]


class Reply(TypedDict):
    """All that there is to send, in order: none of it comes again in the feed. Chatter gets no messages."""

    table: str | None
    messages: list[Message]


class Feed(TypedDict):
    """Ask next time after `cursor`, and at once while `more` is true."""

    messages: list[Message]
    cursor: int
    more: bool


class AppMessage(NamedTuple):
    app_id: str
    message: Message
