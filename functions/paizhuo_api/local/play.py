"""`paizhuo play`: the text layer in a terminal, against bots. Nothing is kept."""

import os
import re
import sys
import time
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from itertools import count

from paizhuo.games import GAME_IDS, load_game, load_notation
from paizhuo.notation.phrases import labelled, lines, listed, phrase
from paizhuo.table.model import Table
from paizhuo.table.timeouts import is_due
from paizhuo.text import Lang, Text
from paizhuo_api.chat.layer import receive
from paizhuo_api.chat.messages import Incoming, Reply, Sender
from paizhuo_api.chat.reading.command import read_command
from paizhuo_api.chat.reading.moves import read_moves
from paizhuo_api.chat.wording import public
from paizhuo_api.chat.wording.news import News
from paizhuo_api.service.accounts.app_items import App
from paizhuo_api.service.context import Context
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.service.tables.table_items import table_from, table_key
from paizhuo_api.service.tables.thinking import answer_for_experts, occasion_of
from paizhuo_api.settings import Settings
from paizhuo_api.store.interface import Delete, Item, Key, Put, Write
from paizhuo_api.store.sqlite import SqliteStore

_APP = "terminal"
_NAME = Text("Player", "玩家")
_HOW = Text(
    "Type what you want to play, or pass, hint, hand, table, rules, undo, autoplay, help or quit.",
    "直接输入要出的牌，或者：不要、提示、手牌、牌桌、规则、悔棋、托管、帮助、退出。",
)
_NOT_UNDERSTOOD = Text("That was not understood.", "没看懂。")
_UNDONE = Text("Taken back.", "已悔棋。")
_NOTHING_TO_UNDO = Text("There is nothing to take back.", "没有可以悔的棋。")

_RED, _GREEN, _BLUE = 31, 32, 34
_COLOURS = (
    (re.compile(r"[♥♦](?:10|[2-9JQKA])?|\b[1-9]+[m万]"), _RED),
    (re.compile(r"\b[1-9]+(?:s\b|条)"), _GREEN),
    (re.compile(r"\b[1-9]+(?:p\b|筒)"), _BLUE),
)


class _UndoableStore(SqliteStore):
    def __init__(self) -> None:
        super().__init__(":memory:")
        self.overwritten: dict[Key, Item | None] = {}
        """What each item was before it was first written, since this was last emptied."""

    def write(self, writes: Sequence[Write]) -> None:
        for key in (write.item.key if isinstance(write, Put) else write.key for write in writes):
            self.overwritten.setdefault(key, self.get(key))
        super().write(writes)

    def restore(self, items: Mapping[Key, Item | None]) -> None:
        for key, item in items.items():
            version = now.version if (now := self.get(key)) else 0
            super().write([Put(item._replace(version=version + 1)) if item else Delete(key, version)])


class _Game:
    def __init__(self, store: _UndoableStore, lang: Lang) -> None:
        started = time.time()
        # The clock stands still, since nobody is waiting.
        self._ctx = Context(store, Settings(rate_limits=False), clock=lambda: started)
        store.write([App(id=_APP, name=_APP, created_at=int(started)).put()])
        self._lang = lang
        self._message_ids = count()
        self._store = store
        self._steps: list[dict[Key, Item | None]] = []

    def send(self, text: str) -> Reply:
        sender = Sender(id="player", name=_NAME.say(self._lang))
        incoming = Incoming(
            message_id=str(next(self._message_ids)), room=None, user=sender, text=text, lang=self._lang
        )
        return receive(self._ctx, _APP, incoming)

    def table(self, table_id: str) -> Table:
        item = self._ctx.store.get(table_key(table_id))
        assert item
        return table_from(item)

    def step(self, table_id: str, text: str) -> Iterator[str]:
        """An answer that can be taken back, with all that the bots did after it."""
        if _is_undo(text):
            yield from self._undo(table_id)
            return
        self._store.overwritten = {}
        yield from self.answer(table_id, text)
        if table_key(table_id) in self._store.overwritten:
            self._steps.append(self._store.overwritten)

    def _undo(self, table_id: str) -> Iterator[str]:
        if not self._steps:
            yield _NOTHING_TO_UNDO.say(self._lang)
            return
        self._store.restore(self._steps.pop())
        yield _UNDONE.say(self._lang)
        yield from self.answer(table_id, "hand")

    def answer(self, table_id: str, text: str) -> Iterator[str]:
        """The reply, and then whatever the bots had still to do."""
        for message in self.send(text)["messages"]:
            yield _untitled(message["text"])
        while is_due(before := self.table(table_id), self._ctx.now()) or before.thinking:
            if occasion := occasion_of(before):
                answer_for_experts(self._ctx, table_id, occasion)
            news = News(self._ctx, _APP, before, load_table(self._ctx, table_id))
            for note in filter(None, map(news.to_user, news.users.values())):
                yield _untitled(note.text.say(self._lang))


def run(arguments: Namespace) -> int:
    wanted = " ".join([arguments.game, *arguments.options])[:1000]
    lang: Lang = arguments.lang or ("en" if wanted.isascii() else "zh")
    asked = read_command(f"/new {wanted}", in_private=True)
    if not (asked and asked.game_id):
        games = listed(Text(each, load_game(each).name.zh) for each in GAME_IDS)
        print(
            phrase("Choose a game: {games}.", "请选择游戏：{games}。", games=games).say(lang), file=sys.stderr
        )
        return 2
    with closing(_UndoableStore()) as store:
        game = _Game(store, lang)
        opened = game.send(f"/new {wanted}")
        if (table_id := opened["table"]) is None:
            print(*(message["text"] for message in opened["messages"]), sep="\n", file=sys.stderr)
            return 2
        table = game.table(table_id)
        _show(lines([labelled(table.game.name, public.settings(table)), _HOW]).say(lang) + "\n")
        said = game.answer(table_id, "bots")
        while True:
            for text in said:
                _show(_without_company(text, lang))
            if not (game.table(table_id).live and (typed := _next_command(table.game_id, lang))):
                return 0
            said = game.step(table_id, typed)


def _next_command(game_id: str, lang: Lang) -> str | None:
    """None when the player has had enough."""
    while (line := _read_line()) is not None and line.lower() not in ("quit", "exit"):
        command = read_command(line, in_private=True)
        if not (line and command):
            continue
        games = {*command.moves, *command.mentions}
        if command.name == "help":
            _show(lines([_HOW, load_notation(game_id).moves_help]).say(lang))
        elif _is_undo(line) or (command.entry.alone and (game_id in games or not games)):
            return line
        elif game_id in read_moves(f"play {line}"):
            return f"play {line}"
        else:
            _show(f"{_NOT_UNDERSTOOD.say(lang)} {_HOW.say(lang)}")
    return None


def _is_undo(text: str) -> bool:
    command = read_command(text, in_private=True)
    return command is not None and command.name == "undo"


def _read_line() -> str | None:
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 - importing it gives `input` line editing and history.
    try:
        line = input("\n> ").strip()[:1000]
    except EOFError:
        print()
        return None
    except UnicodeDecodeError:
        return "\ufffd"
    if not sys.stdin.isatty():
        print(line.encode(errors="replace").decode())  # As a terminal would have.
    return line


def _without_company(text: str, lang: Lang) -> str:
    for line in public.PLAY_AGAIN, public.AWAITING_SECRETS:
        text = text.removesuffix(f"\n{line.say(lang)}")
    return text


def _untitled(text: str) -> str:
    """There is only one table, so no line need name it."""
    return text.partition("\n")[2] if text.startswith("#") and "\n" in text else text


def _show(text: str) -> None:
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        for pattern, colour in _COLOURS:
            text = pattern.sub(f"\x1b[{colour}m\\g<0>\x1b[0m", text)
    print(text)
