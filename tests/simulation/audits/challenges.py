"""Holds each challenge against its tables: one go for each entrant, the same replies, and points once."""

from collections import Counter, defaultdict
from itertools import combinations, takewhile
from math import inf

from paizhuo_api.service.accounts.players import player_partition
from paizhuo_api.service.challenges.items import CHALLENGE_SORT_KEY, Challenge, Entry, link_key
from paizhuo_api.service.clubs.club_items import member_key
from paizhuo_api.service.clubs.standing_items import ALL_TIME, Standing
from tests.simulation.audits.moves import plain
from tests.simulation.people.routes import ENTER, ENTRY_REPLAY, RANKING, SHARE

_NOT_THEIR_OWN = ("clock", "autoplay", "easy")


def findings(world):
    stored = [
        Challenge.from_item(item) for key, item in world.items.items() if key.sort == CHALLENGE_SORT_KEY
    ]
    audits = [ChallengeAudit(world, challenge) for challenge in stored]
    for audit in audits:
        yield from ((kind, f"challenge {audit.challenge.id}", what) for kind, what in audit.findings())
    yield from _repeats(world, stored)
    yield from _points(world, audits)


def _repeats(world, challenges):
    """Deleting a player forgets their keys, and leaves their challenges with no host."""
    occasions = Counter(
        (each.club_id, each.closes_at) if each.daily else world.made[each.key].cause
        for each in challenges
        if each.daily or each.host_id
    )
    if max(occasions.values(), default=1) > 1:
        yield "doubled challenge", "a request or a day", "it opened two"


def _points(world, audits):
    true, given = Counter(), defaultdict(Counter)
    for audit in audits:
        club_id, game = audit.challenge.club_id, audit.challenge.deal.game_id
        for entry in audit.entries[1:]:
            if club_id and entry.player_id and member_key(club_id, entry.player_id) in world.items:
                true[club_id, game, entry.player_id] += audit.points(entry.number)
    for key, item in world.items.items():
        if key.sort.startswith("standing#") and (each := Standing.from_item(item)):
            given[each.period == ALL_TIME][each.club_id, each.game, each.player_id] += each.challenge_points
    world.counts["challenge points given"] += true.total()
    if not true == given[True] == given[False]:
        yield "wrong points", "the clubs", "they are not the sum of what the entries earned"


class ChallengeAudit:
    def __init__(self, world, challenge):
        self.world, self.challenge = world, challenge
        self.items = [
            item for key, item in sorted(world.items.items()) if key.partition == challenge.key.partition
        ]
        self.entries = [Entry.from_item(item) for item in self.items if item.key != challenge.key]
        tables = (t for t in world.tables.values() if t.challenge and t.challenge.id == challenge.id)
        self.tables = sorted(tables, key=lambda table: table.challenge.entry)
        self.scores = [self._true_score(table) for table in self.tables]
        """Like the entries and tables, by number, from par on."""
        self.entrants = [next(iter(world.history[table.id][0].table.players), None) for table in self.tables]

    def findings(self):
        challenge, counts = self.challenge, self.world.counts
        counts["challenges, daily" if challenge.daily else "challenges"] += 1
        counts.update(f"entries {'un' * (score is None)}finished" for score in self.scores[1:])
        if not challenge.ranked or challenge.awarded != challenge.size or self.scores[0] is None:
            yield "stuck challenge", "its closing or its par was never done"
        numbered = [(table.challenge.entry, table.id) for table in self.tables]
        if numbered != [(e.number, e.table_id) for e in self.entries] or len(numbered) != challenge.size + 1:
            yield "wrong entry", "its entries are not its tables"
            return
        for check in self._one_go_each, self._results, self._replies, self._names, self._as_sent:
            yield from check()

    def points(self, number):
        own, rivals = self.scores[number], self.scores[1:]
        return 0 if own is None else 1 + sum(each is None or each < own for each in rivals)

    def _true_score(self, table):
        true = self.world.replays[table.id]
        if true.last.result is None:
            return None
        return true.game.challenge_score(true.options, true.last.last_result, self.challenge.deal.seat)

    def _one_go_each(self):
        """An app's user who was deleted and made afresh is somebody else."""
        given = {(who, table.id) for who, table in zip(self.entrants[1:], self.tables[1:], strict=True)}
        for each in self._succeeded(ENTER):
            if each.request.body["code"] == self.challenge.code:
                given.add((each.request.player_id, each.answer["id"]))
        for who, number in Counter(who for who, _ in given).items():
            if number > 1 and not self.world.players[who].is_deleted:
                yield "doubled entry", f"{who} had {number} tables"

    def _results(self):
        if [(each.ended, each.score) for each in self.entries] != [(True, score) for score in self.scores]:
            yield "wrong entry", "its scores are not those of its tables"
        for table in self.tables[1:]:
            for move in self.world.replays[table.id].moves:
                if move.by in _NOT_THEIR_OWN or move.at >= self.challenge.closes_at:
                    yield "move by nobody", f"table {table.id} has one that was made for it, or too late"

    def _replies(self):
        """Two tables have the same events until their players first choose differently."""
        seat = self.challenge.deal.seat
        for pair in combinations((self.world.replays[table.id] for table in self.tables), 2):
            moves = ([move for move in each.moves if move.seat == seat] for each in pair)
            parted = (
                a.before.cursor for a, b in zip(*moves, strict=False) if plain(a.action) != plain(b.action)
            )
            one, other = map(_play_of, pair)
            shared = min(len(one), len(other), next(parted, inf))
            self.world.counts["events compared between entries"] += shared
            if one[:shared] != other[:shared]:
                yield "other replies", f"tables {pair[0].table.id} and {pair[1].table.id} had the same moves"

    def _names(self):
        """It names just those whose deletion would be led to it."""
        stored = b" ".join(item.body for item in self.items)
        for who in self.world.players:
            if (who.encode() in stored) != (
                link_key(player_partition(who), self.challenge.id) in self.world.items
            ):
                yield "left behind", f"it and {who} do not lead to each other"
        for entry, who in zip(self.entries[1:], self.entrants[1:], strict=True):
            if entry.player_id != who and (entry.player_id or not self.world.players[who].is_deleted):
                yield "wrong entry", f"{who}'s is not theirs"

    def _as_sent(self):
        closes_at, own_tables = self.challenge.closes_at, {table.id for table in self.tables}
        for each in self._succeeded(SHARE):
            if each.request.path["table_id"] in own_tables and each.ended < closes_at:
                yield "leak", "a link to its cards was made while it was open"
        for each in self._succeeded(RANKING, ENTRY_REPLAY):
            if each.request.path["challenge_id"] != self.challenge.id:
                continue
            if each.ended < closes_at and not self._has_finished(each):
                self.world.counts["rankings read before finishing"] += 1
                if each.request.route == ENTRY_REPLAY or _holds_a_result(each.answer):
                    yield "leak", f"{each.request.route} told of others' play too soon"
            elif any(
                row["score"] not in (None, self.scores[row["entry"]])
                for row in each.answer.get("entries", [])
            ):
                yield "wrong entry", "a score was sent that its table did not give"

    def _has_finished(self, exchange):
        own = (
            t for t, who in zip(self.tables, self.entrants, strict=True) if who == exchange.request.player_id
        )
        versions = (self.world.during(self.world.history[table.id], exchange)[-1] for table in own)
        return any(version and version.table.result for version in versions)

    def _succeeded(self, *routes):
        return [each for each in self.world.exchanges if each.request.route in routes and each.succeeded]


def _play_of(replay):
    """Its events without their times, up to any that cut it short."""
    played = takewhile(
        lambda event: event.public["type"] not in ("player_left", "table_ended"), replay.events
    )
    return [(event.public | {"at": None}, event.private) for event in played]


def _holds_a_result(ranking):
    figures = [row[name] for row in ranking["entries"] for name in ("score", "rank", "points")]
    return any(each is not None for each in (ranking["par"], ranking["share"], *figures))
