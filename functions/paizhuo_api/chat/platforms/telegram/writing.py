"""A message as the parameters of sendMessage. There is no `parse_mode`, so nothing in it is markup."""

import re
from collections.abc import Iterator

from paizhuo_api.chat.delivery.link_lines import is_our_link
from paizhuo_api.chat.messages import Message
from paizhuo_api.chat.platforms.contract import Body, pieces, room_of, user_of, utf16_length
from paizhuo_api.chat.platforms.telegram.links import hand_link
from paizhuo_api.chat.reading.command import read_command

MOST_ENTITIES = 100
_ROW_WIDTH = 30
"""In bytes of labels, which is about what a phone shows across without cutting any short."""
_MOST_IN_A_ROW = 5
_COMES_ALIVE = re.compile(r"(?a)@\w+|(?<![\w/])/[A-Za-z]\w*|\b[A-Za-z]+://\S+|\b[\w.-]+\.[A-Za-z]{2,}\b")
"""What Telegram would make a mention, a command or a link of. Only users' text and our links hold one."""


def written(message: Message, username: str) -> Body:
    chat, _, topic = (user_of(message) or room_of(message) or "").partition("/")
    body: Body = {
        "chat_id": int(chat),
        "text": message["text"],
        "link_preview_options": {"is_disabled": True},
    }
    if topic:
        body["message_thread_id"] = int(topic)
    if entities := list(_entities(message)):
        body["entities"] = entities[-MOST_ENTITIES:]
    if rows := _rows(list(_buttons(message, username))):
        body["reply_markup"] = {"inline_keyboard": rows}
    return body


def _entities(message: Message) -> Iterator[Body]:
    offset, lines = 0, message["text"].split("\n")
    for piece in pieces(message):
        if isinstance(piece, str):
            for found in _COMES_ALIVE.finditer(piece):
                start = offset + utf16_length(piece[: found.start()])
                kind = "url" if is_our_link(found[0]) and found[0] in lines else "code"
                yield {"type": kind, "offset": start, "length": utf16_length(found[0])}
            offset += utf16_length(piece)
        else:
            user = {"id": int(piece["id"]), "is_bot": False, "first_name": piece["name"]}
            length = utf16_length(piece["name"])
            yield {"type": "text_mention", "offset": offset, "length": length, "user": user}
            offset += length


def _buttons(message: Message, username: str) -> Iterator[Body]:
    for button in message.get("buttons", []):
        command = read_command(button["text"], in_private=False) if room_of(message) else None
        if command and command.name == "hand":
            yield {"text": button["label"], "url": hand_link(username, command)}
        # “Which table?” is asked of one person, and anyone else who pressed would lose their own seat.
        elif not (command and command.name == "leave"):
            yield {"text": button["label"], "callback_data": button["text"]}


def _rows(buttons: list[Body]) -> list[list[Body]]:
    """The buttons of a row are all as wide as each other."""
    rows: list[list[Body]] = []
    for button in buttons:
        row = [*rows[-1], button] if rows else []
        widest = max((len(each["text"].encode()) for each in row), default=0)
        if row and len(row) <= _MOST_IN_A_ROW and widest * len(row) <= _ROW_WIDTH:
            rows[-1] = row
        else:
            rows.append([button])
    return rows
