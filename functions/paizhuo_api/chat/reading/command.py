"""Tells a command from chatter, by its text alone."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from paizhuo.games import GAME_IDS, load_notation
from paizhuo.text import Lang
from paizhuo_api.chat.reading.everyday import cores, without_challenge
from paizhuo_api.chat.reading.mentions import find_mentions
from paizhuo_api.chat.reading.moves import Typed, find_moves, read_moves
from paizhuo_api.chat.reading.new_table import find_game, find_rules, game_names
from paizhuo_api.chat.reading.order_words import read_order
from paizhuo_api.chat.reading.plain_text import is_question, plain, starts
from paizhuo_api.chat.reading.registry import COMMANDS, Entry
from paizhuo_api.chat.reading.sayings import read_saying
from paizhuo_api.chat.reading.tags import LONG_TAG_DIGITS, PIN, TAG_DIGITS, Pin

LONGEST_COMMAND = 1200

_NAMES = {word: name for name, entry in COMMANDS.items() for word in entry.words.split("|") if word}
_BOT_NAME = re.compile(
    r"(?i)(?:^| )@(?:[a-z0-9_]*bot(?![a-z0-9_])|[^\s@]{0,8}?(?:机器人|機器人)(?![0-9])|"
    r"paizhuo\w*|牌桌(?:小?助手)?)[:,]?"
    r"|(?<=[^\s@])@(?:[a-z0-9_]+|机器人|機器人)"
)
_OUR_NAME = re.compile(r"(?i)@(?:bot\b|机器人|機器人|paizhuo|牌桌)")
_SLASH_AND_WORD = re.compile(r"/(?:[^\s/.]{2,}|[\u4e00-\u9fff])(?!\S)")
_CHINESE = re.compile("[\u4e00-\u9fff]")
_ASKING = re.compile(r"(?i)^(?:show(?: me)?(?: my| the)?|my|看看?一?下?|给个?)\s*|(?:一下|呢)$")
_BARE_TAG = re.compile(f"[0-9]{{{TAG_DIGITS}}}|[0-9]{{{LONG_TAG_DIGITS}}}")
_CODE = re.compile(r"[0-9A-Za-z]{4}[ -]?[0-9A-Za-z]{4}")


class Command(NamedTuple):
    name: str
    """Its key in the registry."""
    text: str
    """All of it but the slash and the pin."""
    lang: Lang | None
    insisted: bool
    """It came with a slash or our name, or names a decision, and so is no chatter even if it is wrong."""
    pin: Pin | None = None
    game_id: str | None = None
    rest: str = ""
    """What follows the command's word and the game's name."""
    moves: Mapping[str, Typed] = {}
    """For a move, how each game that has such a move reads it."""
    mentions: Mapping[str, Sequence[Typed]] = {}
    """For the other games, the moves that it speaks of."""

    @property
    def entry(self) -> Entry:
        return COMMANDS[self.name]


def read_command(typed: str, *, in_private: bool) -> Command | None:
    """None for chatter, of which there is none in private."""
    if len(typed) > LONGEST_COMMAND:
        return Command("unknown", "", None, insisted=False) if in_private else None
    if said := read_saying(typed):
        is_meant = in_private or said.insisted
        return (
            Command("say", said.text, said.lang, said.insisted, said.pin, rest=said.words)
            if is_meant
            else None
        )
    typed = without_challenge(typed)
    text, pin = plain(typed), None
    if found := PIN.search(text):
        text, pin = plain(f"{text[: found.start()]} {text[found.end() :]}"), Pin(*found.groups())
    is_for_us = in_private or _is_addressed(text) or bool(pin and pin.decision)
    insisted = text.startswith("/") or _is_addressed(text) or bool(pin and pin.decision)
    text = plain(_BOT_NAME.sub(" ", text.removeprefix("/"), count=1))
    command = Command("move", text, _lang_of(text), insisted, pin)
    # `过？` asks whether to pass, and `leave?` whether to leave.
    is_asking = is_question(typed)
    known = _named(command, in_private, is_for_us=is_for_us)
    if known and (known.entry.only_looks or insisted or not is_asking):
        return known
    if insisted and not is_for_us:  # It may be another bot's, so only our own words count.
        moves = read_moves(text, lenient=True)
        return command._replace(moves=moves) if moves else None
    if move := _as_move(command, in_private, is_asking):
        return move
    lang: Lang | None = "zh" if _CHINESE.search(text) else None
    return command._replace(name="unknown", lang=lang) if is_for_us else None


def _is_addressed(text: str) -> bool:
    """Whether it was addressed to this bot: `/r/mahjong` was not, and nor was `/roll@dicebot`."""
    if named := _BOT_NAME.search(text):
        return bool(_OUR_NAME.search(named[0])) and text.startswith(("/", "@"))
    return bool(_SLASH_AND_WORD.match(text))


def _named(command: Command, in_private: bool, *, is_for_us: bool) -> Command | None:
    """Any command but a move. Said to us, one that only looks may stand among everyday words."""
    text = command.text
    for name, entry in COMMANDS.items():
        if entry.sentence and (said := re.fullmatch(entry.sentence, text, re.IGNORECASE)):
            return command._replace(name=name, rest=next(filter(None, said.groups()), ""))
    for word, rest in starts(text, _NAMES):
        if named := _with_arguments(command._replace(name=_NAMES[word], rest=rest), in_private):
            return named
    if _is_order(text, is_for_us) or (
        command.insisted and read_order(text) and not read_moves(text, lenient=True)
    ):
        return command._replace(name="orders", rest=text)
    for core in cores(_ASKING.sub("", text)) if is_for_us else ():
        if core.lower() in _NAMES and COMMANDS[_NAMES[core.lower()]].only_looks:
            return command._replace(name=_NAMES[core.lower()])
    for name, entry in COMMANDS.items() if is_for_us and not command.pin else ():
        if entry.said_to_us and re.fullmatch(entry.said_to_us, _ASKING.sub("", text), re.IGNORECASE):
            # Everyone says `hi`.
            return command._replace(name=name, lang="zh" if _CHINESE.search(text) else None)
    return None


def _as_move(command: Command, in_private: bool, is_asking: bool) -> Command | None:
    text, is_for_us = command.text, in_private or command.insisted
    if not text:
        return command if command.pin and command.pin.move else None
    if is_asking:
        moves = read_moves(text) if command.insisted else {}
    else:
        moves = find_moves(text, is_for_us=is_for_us)
    mentions = find_mentions(text, (game_id for game_id in GAME_IDS if game_id not in moves))
    if command.insisted or (in_private and not is_asking):
        tries = read_moves(text.removeprefix("我"), lenient=True)
        moves |= {game_id: typed for game_id, typed in tries.items() if game_id not in {*moves, *mentions}}
    if not (moves or mentions):
        return None
    # Pinyin, bare cards and talk say nothing of the language in which a player wants to be answered.
    if not any(not typed.is_everyday and not typed.is_bare for typed in moves.values()):
        command = command._replace(lang="zh" if moves and _CHINESE.match(text) else None)
    return command._replace(moves=moves, mentions=mentions)


def _lang_of(text: str) -> Lang | None:
    """Chinese players say `pass` too."""
    if text.lower() in ("", "pass"):
        return None
    is_english = not _CHINESE.search(text) if text[0].isdigit() else text[0].isascii()  # 510K排行榜.
    return "en" if is_english else "zh"


def _is_order(text: str, is_for_us: bool) -> bool:
    """`win off` is an order, `win` is a move, and `plan A` is chatter."""
    order = read_order(text)
    if order is None or not order.value:
        return order is not None and not any(text.lower() in load_notation(each).verbs for each in GAME_IDS)
    if order.switch is not None:
        return True
    if order.words.value:
        return order.words.value.looks_like(order.value)
    is_meant = is_for_us or order.lasts or _CHINESE.match(text)
    return order.key == "plan" and bool(
        read_moves(order.steps[0]) or (is_meant and _names_pieces(order.value))
    )


def _names_pieces(text: str) -> bool:
    return bool(find_moves(re.split("[ ,;、]", text)[0], is_for_us=True) or find_mentions(text, GAME_IDS))


def _with_arguments(command: Command, in_private: bool) -> Command | None:
    """None if what follows the command's word makes it chatter, as in `new phone, who dis`."""
    if command.name == "orders":
        return command if not command.rest or command.insisted or read_order(command.rest) else None
    if command.name == "new" and (named := find_game(command.rest)):
        is_another_kind = named.game_id is None and len(command.rest.split()) == 2  # new sichuan mahjong
        is_for_us = command.insisted or in_private or command.lang == "zh"
        is_meant = named.is_certain or is_another_kind or is_for_us
        return command._replace(game_id=named.game_id, rest=named.options, pin=None) if is_meant else None
    if command.name == "new" and command.lang == "zh" and (named := find_rules(command.rest)):  # 开桌 炒地皮
        return command._replace(game_id=named.game_id, rest=named.options, pin=None)
    if command.name == "challenge" and (named := find_game(command.rest)):
        is_meant = named.is_certain or command.insisted or in_private
        return command._replace(game_id=named.game_id, rest=named.options, pin=None) if is_meant else None
    if game_id := game_names().get(command.rest.lower()):
        return command._replace(game_id=game_id, rest="")
    if command.name == "rules" and (named := find_rules(command.rest)):
        return command._replace(game_id=named.game_id, rest=named.options)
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
