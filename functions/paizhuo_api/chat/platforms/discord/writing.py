"""A message as Discord takes it. Discord reads all text as Markdown, so all of it is escaped."""

import re

from paizhuo_api.chat.delivery.link_lines import is_our_link
from paizhuo_api.chat.messages import Message
from paizhuo_api.chat.platforms.contract import Body, pieces, utf16_length

LONGEST_CONTENT = 2000
_IN_A_ROW = _MOST_ROWS = 5
_ROW, _BUTTON, _GREY = 1, 2, 2
_MARKUP = re.compile(r"(?m)[\\*_~|`<>@\[\]]|:(?=[/\w])|^[#-](?=[# ])|(?<=[0-9])\.(?= )")


def written(message: Message) -> Body:
    users = [mention["id"] for mention in message.get("mentions", [])]
    text = "".join(
        _escaped(piece) if isinstance(piece, str) else f"<@{piece['id']}>" for piece in pieces(message)
    )
    body: Body = {"content": text, "allowed_mentions": {"parse": [], "users": users}}
    if utf16_length(text) > LONGEST_CONTENT:
        # Escapes can double a text. An embed holds that much, but a mention in one notifies nobody.
        body |= {"content": " ".join(f"<@{user}>" for user in users), "embeds": [{"description": text}]}
    labels = {button["text"]: button["label"] for button in message.get("buttons", [])}
    buttons = [
        {"type": _BUTTON, "style": _GREY, "label": label, "custom_id": command}
        for command, label in labels.items()
    ]
    rows = [buttons[start : start + _IN_A_ROW] for start in range(0, len(buttons), _IN_A_ROW)]
    return body | {"components": [{"type": _ROW, "components": row} for row in rows[:_MOST_ROWS]]}


def _escaped(text: str) -> str:
    """A link of ours stays one. Its angle brackets ask for no preview."""
    return "\n".join(
        f"<{line}>" if is_our_link(line) else _MARKUP.sub(r"\\\g<0>", line) for line in text.split("\n")
    )
