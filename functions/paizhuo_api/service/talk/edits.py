"""Changing a table's talk: saying something, reading it, muting, and agreeing to more than phrases."""

from paizhuo.refusal import NotNow, NotYours, Refusal
from paizhuo.table.model import Table
from paizhuo.text import Text
from paizhuo.times import DAY, MINUTE
from paizhuo_api.service.accounts.names import is_visible
from paizhuo_api.service.accounts.players import Player, find_players
from paizhuo_api.service.context import Context
from paizhuo_api.service.limits.allowances import spend
from paizhuo_api.service.limits.rates import Limit, Rate
from paizhuo_api.service.talk.hearing import MOST_UNREAD, ear_of, is_among_strangers
from paizhuo_api.service.talk.items import Message, Said, Talk, Talker, TalkLink, Words, voice_item
from paizhuo_api.service.talk.phrases import phrase_typed_as
from paizhuo_api.store.interface import Put, Write

LONGEST_TEXT = 500
MOST_MESSAGES = 2000
MOST_VOICE_NOTES = 100
"""Both are for one player at one table, so that nobody can use up another's share."""
MOST_TALKERS = 64
"""Their links go in one transaction with the talk."""

MESSAGES = Limit("too_many_messages", Text("messages", "发言"), Rate(20, MINUTE), Rate(1200, MINUTE))
VOICE_NOTES = Limit(
    "too_many_voice_notes", Text("voice notes", "发语音"), Rate(10, 10 * MINUTE), Rate(200, 10 * MINUTE)
)

_CONTROLS = {*map(chr, range(0x20)), *map(chr, range(0x7F, 0xA0))} - {*"\t\n\r"}


class TalkEdit:
    """A seated player's working copy of a table's talk."""

    def __init__(self, ctx: Context, table: Table, player: Player) -> None:
        if table.challenge:
            raise NotNow(
                "no_talk", "A challenge is played alone, so it has no talk.", "同牌赛是各打各的，不能聊天。"
            )
        self.ear = ear_of(ctx, table, player.id)
        self._ctx, self._player, self._talk = ctx, player, self.ear.talk
        self._as_read = self._talk.stored_json()
        self._also: list[Write] = []

    def writes(self) -> list[Write]:
        """Empty if nothing has changed. They must go with a check on the player, who may be being deleted."""
        if self._talk.stored_json() == self._as_read:
            return []
        self._talk.look_at = self._talk.look_at or next_look(self._ctx, self.ear.table)
        return [self._talk.put(), *self._also]

    def commit(self) -> None:
        if writes := self.writes():
            self._ctx.store.write([*writes, self._player.unchanged()])

    def permitted(self, words: Words) -> Words:
        """Where only phrases are taken, a text that spells one is that phrase."""
        if words.phrase or self.ear.mode == "open":
            return words
        if phrase := words.text and phrase_typed_as(words.text):
            return Words(phrase=phrase)
        raise NotYours(
            "phrases_only",
            "Among strangers there are only ready phrases, until everyone at the table agrees to more.",
            "和陌生人同桌时只能发快捷短语，全桌都同意后才能发文字和语音。",
        )

    def say(self, words: Words, key_digest: str, body_digest: str = "", audio: bytes = b"") -> Message:
        talk, player, words = self._talk, self._player, self.permitted(words)
        own = self._talker(player)
        _count(own, words)
        talk.last += 1
        latest = own.latest_phrases if words.phrase else own.latest_words
        latest[:] = [*latest, talk.last][-MOST_UNREAD:]
        message = Message(
            table_id=talk.table_id,
            seq=talk.last,
            player_id=player.id,
            at=self._ctx.now(),
            key_digest=key_digest,
            words=words,
        )
        said = Said(
            player_id=player.id,
            table_id=talk.table_id,
            key_digest=key_digest,
            body_digest=body_digest,
            seq=message.seq,
        )
        self._also += [message.put(), said.put(), *spend_on(self._ctx, player, words)]
        if words.voice:
            self._also.append(Put(voice_item(message, audio)))
        return message

    def mark_read(self, seq: int) -> None:
        if (reached := min(seq, self._talk.last)) > self.ear.own.read:
            self._talker(self._player).read = reached

    def agree(self, agrees: bool) -> None:
        if is_among_strangers(self.ear.table, self._talk) and agrees != self.ear.own.agrees:
            self._talker(self._player).agrees = agrees

    def mute(self, player_id: str) -> None:
        """Someone who has left can still be muted, for what they said before."""
        if player_id in self.ear.own.muted:
            return
        is_known = player_id in self.ear.table.players or player_id in self._talk.talkers
        other = find_players(self._ctx, [player_id]).get(player_id) if is_known else None
        if other is None or other.id == self._player.id:
            raise Refusal(
                "unknown_player",
                "Only another player at this table can be muted.",
                "只能静音这桌的其他玩家。",
            )
        self._talker(other)
        self._talker(self._player).muted.append(other.id)
        self._also.append(other.unchanged())

    def unmute(self, player_id: str) -> None:
        if player_id in self.ear.own.muted:
            self.ear.own.muted.remove(player_id)

    def _talker(self, player: Player) -> Talker:
        talkers = self._talk.talkers
        if player.id not in talkers:
            if len(talkers) >= MOST_TALKERS:
                raise NotNow(
                    "talk_full",
                    "Too many people have come and gone in this table’s talk.",
                    "这桌聊天里进出的人太多了，不能再加人。",
                )
            talkers[player.id] = Talker()
            self._also.append(TalkLink(player_id=player.id, table_id=self._talk.table_id).put())
        return talkers[player.id]


def check_text(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise Refusal(
            "invalid_field",
            f"A message has at most {LONGEST_TEXT} characters.",
            f"一条消息最多 {LONGEST_TEXT} 个字。",
        )
    if not is_visible(text) or not _CONTROLS.isdisjoint(text):
        raise Refusal(
            "invalid_text",
            "A message cannot be blank or invisible, or hold control characters.",
            "消息不能是空白或看不见的字符，也不能含有控制字符。",
        )
    return text


def spend_on(ctx: Context, player: Player, words: Words) -> list[Put]:
    return spend(ctx, VOICE_NOTES if words.voice else MESSAGES, player.id, player.app_id)


def next_look(ctx: Context, table: Table | None) -> int:
    """No table that is live now expires sooner than this."""
    return (table and table.expires_at) or ctx.now() + max(ctx.settings.retention_days, 1) * DAY


def carried_over(ctx: Context, ended: Table, rematch: Table) -> list[Put]:
    """Strangers stay strangers at a rematch, and mutes hold. Its opening checks all who are named here."""
    old = Talk.at(ctx, ended.id)
    kept = {*rematch.players, *(person.id for person in rematch.awaited.values())}
    talkers = {
        player_id: Talker(agrees=talker.agrees, muted=[each for each in talker.muted if each in kept])
        for player_id, talker in old.talkers.items()
        if player_id in kept
    }
    talk = Talk(
        table_id=rematch.id,
        look_at=next_look(ctx, rematch),
        follows_strangers=is_among_strangers(ended, old),
        talkers=talkers,
    )
    if not (talk.follows_strangers or any(talker.muted for talker in talkers.values())):
        return []
    return [talk.put(), *(TalkLink(player_id=each, table_id=rematch.id).put() for each in talkers)]


def _count(talker: Talker, words: Words) -> None:
    talker.messages += 1
    talker.voice_notes += words.voice is not None
    if talker.messages > MOST_MESSAGES or talker.voice_notes > MOST_VOICE_NOTES:
        raise NotNow(
            "talk_full",
            f"One player may send {MOST_MESSAGES} messages here, {MOST_VOICE_NOTES} of them voice notes.",
            f"每人在一桌最多发 {MOST_MESSAGES} 条消息，其中语音最多 {MOST_VOICE_NOTES} 条。",
        )
