"""Tells a command from chatter, by its text alone."""

import re
from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from paizhuo.games import GAME_IDS, load_notation
from paizhuo.text import Lang
from paizhuo_api.chat.reading.new_table import find_game, game_names
from paizhuo_api.chat.reading.order_words import read_order
from paizhuo_api.chat.reading.plain_text import is_question, plain, starts
from paizhuo_api.chat.reading.registry import COMMANDS, Entry
from paizhuo_api.chat.reading.tags import LONG_TAG_DIGITS, PIN, TAG_DIGITS, Pin

LONGEST_COMMAND = 1200

_NAMES = {word: name for name, entry in COMMANDS.items() for word in entry.words.split("|") if word}
_BOT_NAME = re.compile(r"(?i)(?<=[^\s@])@[a-z0-9_]+|(?:^| )@[a-z0-9_]*bot(?![a-z0-9_])")
_BARE_TAG = re.compile(f"[0-9]{{{TAG_DIGITS}}}|[0-9]{{{LONG_TAG_DIGITS}}}")
_CODE = re.compile(r"[0-9A-Za-z]{4}[ -]?[0-9A-Za-z]{4}")


class Fit(IntEnum):
    """How like one of a game's moves a text is."""

    VERB_ONLY = 0
    """The game would take it for chatter. It can be refused, but never played."""
    LOOSE = 1
    """A bare verb or a near miss, which is a move from someone whose turn it is."""
    WHOLE = 2


class Typed(NamedTuple):
    verb: str
    rest: str
    fit: Fit


class Command(NamedTuple):
    name: str
    """Its key in the registry."""
    text: str
    """All of it but the slash and the pin."""
    lang: Lang | None
    insisted: bool
    """It came with a slash or names a decision, and so is no chatter even if it is wrong."""
    pin: Pin | None = None
    game_id: str | None = None
    rest: str = ""
    """What follows the command's word and the game's name."""
    moves: Mapping[str, Typed] = {}
    """For a move, how each game that has such a move reads it."""

    @property
    def entry(self) -> Entry:
        return COMMANDS[self.name]


def read_command(typed: str, *, in_private: bool) -> Command | None:
    if len(typed) > LONGEST_COMMAND:
        return None
    command = _read(typed, in_private)
    # `过？` asks whether to pass, and `leave?` whether to leave.
    is_asking = command and not command.insisted and not command.entry.only_looks and is_question(typed)
    return None if is_asking else command


def read_moves(text: str, *, lenient: bool = False) -> dict[str, Typed]:
    """With `lenient`, a verb that stands apart is a try at a move whatever follows it."""
    moves: dict[str, Typed] = {}
    for game_id in GAME_IDS:
        notation = load_notation(game_id)
        verbs = list(starts(text, notation.verbs))
        tries = [
            Typed(verb, rest, Fit.WHOLE if notation.is_move(verb, rest, whole=True) else Fit.LOOSE)
            for verb, rest in verbs
            if notation.is_move(verb, rest)
        ]
        if lenient:
            apart = [(verb, rest) for verb, rest in verbs if text[len(verb) :][:1] in ("", " ")]
            tries += [Typed(verb, rest, Fit.VERB_ONLY) for verb, rest in apart]
        if tries:
            moves[game_id] = tries[0]
    return moves


def _read(typed: str, in_private: bool) -> Command | None:
    text, pin = plain(typed), None
    if found := PIN.search(text):
        text, pin = plain(f"{text[: found.start()]} {text[found.end() :]}"), Pin(*found.groups())
    insisted = text.startswith("/") or bool(pin and pin.decision)
    text = plain(_BOT_NAME.sub(" ", text.removeprefix("/"), count=1))
    command = Command("move", text, _lang_of(text), insisted, pin)
    if not text:
        return command if pin and pin.move else None
    for name, entry in COMMANDS.items():
        if entry.sentence and (said := re.fullmatch(entry.sentence, text, re.IGNORECASE)):
            return command._replace(name=name, rest=next(filter(None, said.groups()), ""))
    for word, rest in starts(text, _NAMES):
        if named := _with_arguments(command._replace(name=_NAMES[word], rest=rest), in_private):
            return named
    if _is_order(text):
        return command._replace(name="orders", rest=text)
    if moves := read_moves(text.removeprefix("我"), lenient=insisted or in_private):
        return command._replace(moves=moves)
    if insisted and read_order(text):
        return command._replace(name="orders", rest=text)
    return _as_bare_play(command) if in_private else None


def _as_bare_play(command: Command) -> Command | None:
    """People answer a prompt with just the cards."""
    moves = {
        game: typed for game, typed in read_moves(f"play {command.text}").items() if typed.fit == Fit.WHOLE
    }
    lang = command.lang if command.lang == "zh" and command.text[0].isalpha() else None
    return command._replace(moves=moves, lang=lang) if moves else None


def _lang_of(text: str) -> Lang | None:
    """Chinese players say `pass` too."""
    if text.lower() in ("", "pass"):
        return None
    return "en" if text[0].isascii() else "zh"


def _is_order(text: str) -> bool:
    """`win off` is an order, `win` is a move, and `plan a trip` is chatter."""
    order = read_order(text)
    if order is None or not order.value:
        return order is not None and not any(text.lower() in load_notation(each).verbs for each in GAME_IDS)
    if order.switch is not None:
        return True
    if order.words.value:
        return order.words.value.looks_like(order.value)
    return order.key == "plan" and bool(read_moves(order.steps[0]))


def _with_arguments(command: Command, in_private: bool) -> Command | None:
    """None if what follows the command's word makes it chatter, as in `new phone, who dis`."""
    if command.name == "orders":
        return command if not command.rest or command.insisted or read_order(command.rest) else None
    if command.name == "new" and (named := find_game(command.rest)):
        is_meant = named.is_certain or command.insisted or in_private or command.lang == "zh"
        return command._replace(game_id=named.game_id, rest=named.options, pin=None) if is_meant else None
    if game_id := game_names().get(command.rest.lower()):
        return command._replace(game_id=game_id, rest="")
    if command.entry.takes and re.fullmatch(command.entry.takes, command.rest, re.IGNORECASE):
        return command
    is_code = command.name == "join" and _is_code(command.rest)
    if command.name != "new" and not is_code and _BARE_TAG.fullmatch(command.rest):
        return command._replace(pin=Pin(command.rest), rest="")
    is_meant = command.insisted or is_code or _names_something(command, in_private)
    return command if is_meant or not command.rest else None


def _names_something(command: Command, in_private: bool) -> bool:
    """Whether one word that we do not know was still meant as a game or a code, as in `开桌斗地主`."""
    if command.name not in ("new", "join", "rules") or not command.rest.isalnum():
        return False
    if re.match("[了啦游面子]", command.rest):
        return False  # 开桌啦, 开桌游吧.
    stands_apart = command.text.endswith(f" {command.rest}")
    return (stands_apart and in_private) or (
        command.lang == "zh" and (stands_apart or command.text.startswith(("开桌", "開桌")))
    )


def _is_code(typed: str) -> bool:
    """No code is printed with I, L, O or U, and few words are without them: `join tomorrow` is chatter."""
    could_be_a_word = not re.search("[0-9]", typed) and re.search("(?i)[ilou]", typed)
    return bool(_CODE.fullmatch(typed)) and not could_be_a_word
