"""What an adapter does, how it fails, and how it reads the messages that it is given."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Protocol, cast

from pydantic import BaseModel, ConfigDict, Field

from paizhuo.text import Text
from paizhuo_api.chat.messages import Mention, Message
from paizhuo_api.service.context import Context

Body = dict[str, Any]

LONGEST_SEND = 32
"""In seconds. QQ needs the most, as its gateways take ten to report some refusals."""

BaseUrl = Annotated[str, Field(pattern=r"^https?://[!-~]+$", repr=False)]
Token = Annotated[str, Field(pattern=r"^[!-~]+$", repr=False)]


class Request(Protocol):
    def header(self, name: str) -> str: ...

    @property
    def body(self) -> bytes: ...

    @property
    def json(self) -> Any: ...


class NotSent(Exception):
    """Its message is a few words of ours or an error's number: never an address, a token or a text.

    `explanation` is the platform's own, which may quote what was sent and so is never logged.
    """

    def __init__(self, reason: str, explanation: str = "") -> None:
        super().__init__(reason)
        self.explanation = explanation


class Refused(NotSent):
    """The platform will not take this, as when a user accepts no private messages."""


class Moved(NotSent):
    """The room has another id from here on."""

    def __init__(self, room: str) -> None:
        super().__init__("the room has moved")
        self.room = room


class Unreached(NotSent):
    """It may work later, but not for `rest` seconds."""

    def __init__(self, reason: str, explanation: str = "", rest: int = 0) -> None:
        super().__init__(reason, explanation)
        self.rest = rest


class Unanswered(Unreached):
    """The whole request went out, and no answer came in time."""


class Platform(BaseModel):
    """Its fields are its settings, and it is off until they are all there and valid."""

    model_config = ConfigDict(frozen=True, hide_input_in_errors=True, str_strip_whitespace=True)

    token: str
    how_to_fetch: ClassVar[Text]
    """What a room tells a player whose private messages do not arrive."""
    drops_repeats: ClassVar[bool] = False
    """Whether a message that is sent twice is shown once."""
    webhook_schemes: ClassVar[tuple[str, ...]] = ("https://",)

    @abstractmethod
    def is_genuine(self, request: Request, now: int) -> bool: ...

    @abstractmethod
    def answer(self, ctx: Context, request: Request) -> Body:
        """Acts on a genuine request, and gives the response. It never waits for the platform."""

    @abstractmethod
    def send(self, message: Message) -> None:
        """Sends it within LONGEST_SEND, or raises NotSent."""

    @abstractmethod
    def register(self, webhook: str) -> Iterator[str]:
        """Sets up the webhook and the menu, saying what it has done, or raises NotSent."""

    def open_private_chat(self, user: str, room: str, greeting: str) -> None:
        """Reaches a user by way of a room that they are in, or raises NotSent."""
        raise Refused("no such way")


def user_of(message: Message) -> str | None:
    return cast(Mapping[str, str], message["to"]).get("user")


def room_of(message: Message) -> str | None:
    return cast(Mapping[str, str], message["to"]).get("room")


def pieces(message: Message) -> list[str | Mention]:
    """The text, with each mention in the place of its name's last use: whose turn it is comes last."""
    text, tail = message["text"], list[str | Mention]()
    for mention in reversed(message.get("mentions", [])):
        before, name, after = text.rpartition(mention["name"])
        if name:
            text, tail = before, [mention, after, *tail]
    return [piece for piece in (text, *tail) if piece]


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
