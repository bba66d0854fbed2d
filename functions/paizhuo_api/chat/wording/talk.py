"""A table's talk in words. A message is kept to one line and in quotes, so it cannot pass for ours."""

from collections.abc import Mapping, Sequence

from paizhuo.notation.phrases import lines, listed, noted, phrase
from paizhuo.table.model import Person, Table
from paizhuo.text import Text
from paizhuo_api.chat.wording.names import called, on_one_line, seat_names
from paizhuo_api.chat.wording.notes import Choice
from paizhuo_api.chat.wording.public import command_choices
from paizhuo_api.service.talk.hearing import Ear, is_among_strangers, yet_to_agree
from paizhuo_api.service.talk.items import Message
from paizhuo_api.service.talk.phrases import PHRASES
from paizhuo_api.service.talk.reading import text_of

OPENED = Text(
    "Everyone has agreed, so this table can now talk freely. “phrases only” takes your word back.",
    "全桌都同意了，现在可以自由聊天。发送“只用短语”可以收回。",
)
HOW_TO_SAY = Text(
    "Send me “say” and your words, and only this table’s players get them.",
    "私聊我“说 要说的话”（中间空一格），只有这桌的玩家能看到。",
)
_HOW_TO_ANSWER = Text(
    "To answer, send me “say” and your words. “mute NAME” stops a player’s messages.",
    "私聊我“说 要说的话”就能回复。不想看某人的发言，发送“静音 名字”。",
)
_HOW_TO_LISTEN = Text("Type “link” to hear it on the phone page.", "发送“网页”，到网页上收听。")
_NOTHING_SAID = Text("Nothing has been said here yet.", "这桌还没有人说话。")
_FREELY = Text("talk freely", "自由聊天")


def heard(table: Table, message: Message, author: Person, *, with_advice: bool) -> Text:
    return lines(
        [
            _line(table, message, author),
            _HOW_TO_LISTEN if message.words.voice else None,
            _HOW_TO_ANSWER if with_advice else None,
        ]
    )


def conversation(ear: Ear, messages: Sequence[Message], authors: Mapping[str, Person]) -> Text:
    said = [_line(ear.table, each, authors[each.player_id]) for each in messages if each.player_id in authors]
    names = seat_names(ear.table)
    muted = [names[seat] for who, seat in ear.table.players.items() if who in ear.own.muted]
    return lines(
        [
            *(said or [_NOTHING_SAID]),
            _HOW_TO_LISTEN if any(each.words.voice for each in messages) else None,
            phrase("Muted: {who}.", "已静音：{who}。", who=listed(muted)) if muted else None,
            terms(ear),
        ]
    )


def sent(message: Message) -> Text:
    return phrase("Sent to the table: {words}", "已发给同桌：{words}", words=_quoted(message))


def terms(ear: Ear) -> Text:
    """What the player may say just now, and how."""
    if ear.mode == "open":
        return OPENED if is_among_strangers(ear.table, ear.talk) else HOW_TO_SAY
    phrases = phrase(
        "Among strangers there are only ready phrases, which you send after “say”: {phrases}",
        "和陌生人同桌只能发快捷短语，写在“说”和空格后面：{phrases}",
        phrases=listed(phrase("“{text}”", "“{text}”", text=text) for text in PHRASES.values()),
    )
    if ear.own.agrees:
        names = seat_names(ear.table)
        awaited = listed(names[seat] for seat in yet_to_agree(ear.table, ear.talk))
        en, zh = (
            "You have agreed to talk freely. Yet to agree: {who}.",
            "你已同意自由聊天，还在等 {who} 同意。",
        )
        return lines([phrases, phrase(en, zh, who=awaited)])
    en, zh = (
        "Once everyone has typed “{word}”, you can say anything.",
        "全桌都发送“{word}”之后，就可以随便聊。",
    )
    return lines([phrases, phrase(en, zh, word=_FREELY)])


def wished_for(ear: Ear) -> Text:
    return lines([Text("Someone here would like to talk freely.", "同桌有人想自由聊天。"), terms(ear)])


def agreeing(ear: Ear) -> list[Choice]:
    return [] if ear.takes_words else command_choices(ear.table, _FREELY)


def phrase_choices(ear: Ear) -> list[Choice]:
    commands = [phrase("say {text}", "说 {text}", text=text) for text in PHRASES.values()]
    choices = zip(PHRASES.values(), command_choices(ear.table, *commands), strict=True)
    return [*(choice._replace(label=text) for text, choice in choices), *agreeing(ear)]


def _line(table: Table, message: Message, author: Person) -> Text:
    seat = table.players.get(author.id)
    name = noted(called(author.name), Text("left", "已离桌")) if seat is None else seat_names(table)[seat]
    return phrase("💬 {name}: {words}", "💬 {name}：{words}", name=name, words=_quoted(message))


def _quoted(message: Message) -> Text:
    text = Text(*map(on_one_line, text_of(message.words)))
    return text if message.words.voice else phrase("“{text}”", "“{text}”", text=text)
