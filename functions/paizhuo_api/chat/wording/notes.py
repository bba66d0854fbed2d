"""A message before it has a language, an id or a length that every platform takes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paizhuo.text import Lang, Text
from paizhuo_api.chat.messages import LONGEST_BUTTON, LONGEST_TEXT, Mention, Message, ToRoom, ToUser
from paizhuo_api.service.ids import digest

LONGEST_LABEL = 40


class Choice(NamedTuple):
    """A button."""

    label: Text
    command: Text


class Note(NamedTuple):
    to: ToRoom | ToUser
    lang: Lang
    text: Text
    table_id: str | None = None
    choices: Sequence[Choice] = ()
    mentions: Sequence[Mention] = ()
    fallback_room: str | None = None


def messages_of(note: Note, occasion: str) -> list[Message]:
    """The same occasion gives the same ids. A long note is cut at line ends, with its buttons last."""
    messages: list[Message] = []
    for number, text in enumerate(_parts(note.text.say(note.lang))):
        message: Message = {"id": digest(f"{occasion} {note.to} {number}")[:24], "to": note.to, "text": text}
        if note.table_id:
            message["table"] = note.table_id
        if note.fallback_room:
            message["room"] = note.fallback_room
        messages.append(message)
    said = [(choice.label.say(note.lang), choice.command.say(note.lang)) for choice in note.choices]
    if fitting := [(label, text) for label, text in said if len(text.encode()) <= LONGEST_BUTTON]:
        messages[-1]["buttons"] = [{"label": _cut(label), "text": text} for label, text in fitting]
    if note.mentions:
        messages[-1]["mentions"] = list(note.mentions)
    return messages


def _parts(text: str) -> Iterator[str]:
    part, *lines = text.split("\n")
    for line in lines:
        if len(f"{part}\n{line}".encode("utf-16-le")) // 2 > LONGEST_TEXT:
            yield part
            part = line
        else:
            part += f"\n{line}"
    yield part


def _cut(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else label[: LONGEST_LABEL - 1] + "…"
