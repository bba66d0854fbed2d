"""Each message is stored once, reaches every player who should hear it and nobody else, and can be deleted.

What was said is taken from the requests whose writes made the messages, and not from what they stored.
"""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from paizhuo_api.service.accounts.players import player_key
from paizhuo_api.service.talk.items import (
    ANY_MESSAGE,
    TALK_SORT_KEY,
    Message,
    Talk,
    TalkLink,
    message_key,
    said_key,
)
from tests.simulation.people.routes import CHAT, HEAR, HEAR_VOICE, SAY, SAY_ALOUD, TALK, TUNE
from tests.simulation.people.talk import MARK

_TEXT = re.compile(MARK + "[0-9a-f]{12}")


class Spoken(NamedTuple):
    table_id: str
    seq: int
    at: float
    request: object

    @property
    def text(self):
        found = self.request.route != SAY_ALOUD and _TEXT.search(self.request.body.get("text", ""))
        return found[0] if found else None

    @property
    def phrase(self):
        return self.request.body.get("phrase") if self.request.route == SAY else None


def findings(world):
    audit = _Audit(world)
    for check in audit.stored_once, audit.served, audit.told_in_chat, audit.deleted:
        for kind, table_id, what in check():
            yield kind, f"the talk at table {table_id}", what


class _Audit:
    def __init__(self, world):
        self.world, self.spoken = world, defaultdict(dict)
        for key, version in world.made.items():
            if key.sort.startswith(ANY_MESSAGE):
                table_id, seq = key.partition.partition("#")[2], int(key.sort.removeprefix(ANY_MESSAGE))
                self.spoken[table_id][seq] = Spoken(table_id, seq, version.at, version.cause)
        self.all_spoken = [each for table in self.spoken.values() for each in table.values()]
        self.exchanges = [each for each in world.exchanges if each.request.route in TALK and each.succeeded]
        self.mutes = {
            (each.request.path["table_id"], each.request.player_id, each.request.body.get("mute"))
            for each in world.exchanges
            if each.request.route == TUNE
        }

    def author(self, spoken):
        return self.world.players[spoken.request.player_id]

    def stored_once(self):
        self.world.counts["talk: messages"] += len(self.all_spoken)
        times = Counter(each.request for each in self.all_spoken)
        for each in self.all_spoken:
            # An app's user who is deleted and made again has no receipts.
            if times[each.request] > 1 and not self.author(each).is_deleted:
                yield "doubled talk", each.table_id, f"one request made message {each.seq} and another"
            if (
                message_key(each.table_id, each.seq) not in self.world.items
                and not self.author(each).is_deleted
            ):
                yield "lost talk", each.table_id, f"message {each.seq} is no longer stored"
        for each in self.world.exchanges:
            request = each.request
            if each.succeeded and request.route in (SAY, SAY_ALOUD):
                spoken = self.spoken[request.path["table_id"]].get(each.answer["seq"])
                if not spoken or spoken.request is not request:
                    yield "lost talk", request.path["table_id"], "an acknowledged message was never stored"
            elif each.succeeded and request.route == CHAT and _is_confirmed(each) and not times[request]:
                yield "lost talk", each.answer["table"], "a message that chat confirmed was never stored"

    def served(self):
        for each in self.exchanges:
            table_id, reader = each.request.path["table_id"], each.request.player_id
            tables = [it.table for it in self.world.during(self.world.history[table_id], each) if it]
            if not any(reader in table.players for table in tables):
                yield "overheard talk", table_id, f"{each.request.route} served someone with no seat"
            elif each.request.route == HEAR:
                yield from ((kind, table_id, what) for kind, what in self._page(each, table_id, tables))
            elif each.request.route == HEAR_VOICE:
                self.world.counts["talk: voice notes played"] += 1
                if each.text != self.spoken[table_id][int(each.request.path["seq"])].request.body:
                    yield "wrong talk", table_id, "a recording is not the one that was sent"

    def _page(self, exchange, table_id, tables):
        page, reader = exchange.answer, exchange.request.player_id
        after, shown = exchange.request.query["after"], {each["seq"]: each for each in page["messages"]}
        self.world.counts["talk: messages read"] += len(shown)
        if [each["seq"] for each in page["messages"]] != sorted(seq for seq in shown if seq > after):
            yield "doubled talk", f"the page after {after} repeats a message or is out of order"
        takes_words = page["agreed"] or not (tables[0].quick_match and not tables[0].club)
        played_at = [table.id for table in _with_forerunners(self.world, tables[0])]
        for seq, spoken in self.spoken[table_id].items():
            author = self.author(spoken)
            was_muted = any((each, reader, author.id) in self.mutes for each in played_at)
            is_muted = was_muted and author.id in page["muted"]
            may_hear = author.id == reader or (not is_muted and (takes_words or spoken.phrase))
            is_passed = after < seq and (
                seq <= page["cursor"] or (spoken.at < exchange.began and not page["more"])
            )
            is_withheld = page["among_strangers"] and not (page["agreed"] or spoken.phrase)
            if seq not in shown:
                if is_passed and may_hear and not is_withheld and author.deletion_began > exchange.ended:
                    yield "skipped talk", f"the page after {after} passed over message {seq}"
            elif not may_hear:
                yield "overheard talk", f"message {seq} reached someone who had not agreed to it"
            elif spoken.at < author.deletion_began and author.deletion_ended < exchange.began:
                yield "left behind", f"message {seq} was read after its author's deletion"
            elif not _is_as_spoken(shown[seq], spoken, tables):
                yield "wrong talk", f"message {seq} has other words, or another's seat"

    def told_in_chat(self):
        by_text = {each.text: each for each in self.all_spoken if each.text}
        for app in self.world.apps.values():
            users = {each.name: each for each in self.world.players.values() if each.app is app}
            told = Counter(
                (by_text[text], message["to"].get("user"))
                for message in app.feed
                for text in _TEXT.findall(message["text"])
            )
            self.world.counts["talk: messages told in chat"] += told.total()
            for (spoken, name), times in told.items():
                history = self.world.history[spoken.table_id]
                if name is None or not any(users[name].id in each.table.players for each in history):
                    yield (
                        "overheard talk",
                        spoken.table_id,
                        f"message {spoken.seq} went to {name or 'a room'}",
                    )
                if times > 1:
                    yield "doubled talk", spoken.table_id, f"{name} was told message {spoken.seq} twice"
            for user in users.values() if app.subscription_id else ():
                for spoken in by_text.values():
                    if not told[spoken, user.name] and self._must_be_told(user, spoken):
                        yield "lost talk", spoken.table_id, f"{user.name} was never told message {spoken.seq}"

    def _must_be_told(self, user, spoken):
        history, author = self.world.history[spoken.table_id], self.author(spoken)
        since = [*[each for each in history if each.at < spoken.at][-1:], history[-1]]
        is_among_friends = not any(
            table.quick_match for table in _with_forerunners(self.world, history[-1].table)
        )
        return (
            all(user.id in each.table.players for each in since)
            and is_among_friends
            and not (user is author or user.is_deleted or author.is_deleted)
            and not any(mute[1:] == (user.id, author.id) for mute in self.mutes)
        )

    def deleted(self):
        """All that names a player can be found from their own partition, which goes with them."""
        items = self.world.items
        for key, item in items.items():
            kind, _, table_id = key.partition.partition("#")
            if kind != "talk":
                continue
            if key.sort == TALK_SORT_KEY:
                talk = Talk.from_item(item)
                named = {*talk.talkers, *(who for each in talk.talkers.values() for who in each.muted)}
                needed = [TalkLink(player_id=who, table_id=table_id).key for who in named]
                if item.wake_at is None:
                    yield "left behind", table_id, "the sweep would never find it"
            elif key.sort.startswith(ANY_MESSAGE):
                message = Message.from_item(item)
                author = message.player_id
                needed = [player_key(author), said_key(author, table_id, message.key_digest)]
            else:
                needed = [message_key(table_id, int(key.sort.partition("#")[2]))]
            if any(each not in items for each in needed):
                yield "left behind", table_id, f"no deletion would find {key.sort}"


def _is_confirmed(exchange):
    """“Which table?” repeats the text too, but has buttons."""
    return any(_TEXT.search(told["text"]) and "buttons" not in told for told in exchange.answer["messages"])


def _is_as_spoken(shown, spoken, tables):
    author = spoken.request.player_id
    return (
        (shown["player"], shown["phrase"]) == (author, spoken.phrase)
        and spoken.text in (None, shown["text"])
        and shown["seat"] in {table.players.get(author) for table in tables}
    )


def _with_forerunners(world, table):
    """Mutes and strangers carry over to a rematch."""
    before = (each for each in world.tables.values() if each.next_table == table.id)
    return [table, *(earlier for each in before for earlier in _with_forerunners(world, each))]
