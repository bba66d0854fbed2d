"""Links in a message. Each has a line of its own, and one that signs in is masked wherever it is stored."""

import hmac
import re

from paizhuo_api.chat.messages import Message
from paizhuo_api.service.ids import LINK_SECRET_BYTES

LINK_LINE = re.compile(
    r"(?m)^https?://[^\s/]+/#/link/[0-9a-f]{16}(?P<secret>[0-9a-f]{32})(?:/[0-9a-f]{16})?$"
)
_REPLAY_LINE = re.compile(r"https?://[^\s/]+/#/shared/[0-9a-f]{48}")
_JOINING_LINE = re.compile(r"https?://[^\s/]{5,}/#/(?:join-club|join-challenge)/[0-9A-Z]{8}")


def is_our_link(line: str) -> bool:
    """No name can pass for one, being too short."""
    return bool(LINK_LINE.fullmatch(line) or _REPLAY_LINE.fullmatch(line) or _JOINING_LINE.fullmatch(line))


def club_line(public_url: str, code: str) -> str:
    return f"{public_url.rstrip('/')}/#/join-club/{code}"


def challenge_line(public_url: str, code: str) -> str:
    return f"{public_url.rstrip('/')}/#/join-challenge/{code}"


def toggle_mask(message: Message, app_secret: str) -> Message:
    """Masks a link's secret, or unmasks it, with a pad that cannot be made from anything in the store."""
    text = message["text"]
    if not (found := LINK_LINE.search(text)):
        return message
    pad = hmac.digest(message["id"].encode(), app_secret.encode(), "sha256")[:LINK_SECRET_BYTES]
    other = bytes(a ^ b for a, b in zip(bytes.fromhex(found["secret"]), pad, strict=True)).hex()
    return {**message, "text": text[: found.start("secret")] + other + text[found.end("secret") :]}
