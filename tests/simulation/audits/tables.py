"""Audits each table, once the run is over and the faults have stopped."""

from collections import defaultdict
from itertools import pairwise

from paizhuo.refusal import Refusal
from paizhuo.table.verify import verify
from paizhuo_api.service.tables.table_items import deal_from, deal_key
from paizhuo_api.store.dynamodb import item_from
from tests.simulation.audits.moves import SeatAudit
from tests.simulation.audits.replay import Replay
from tests.simulation.audits.sight import SightAudit
from tests.simulation.people.routes import CREATE, EVENTS, JOIN, LEAVE, RECORD, SEATING, TALK


def findings(world):
    exchanges = _by_table(world)
    for table in list(world.tables.values()):
        world.counts[f"tables {table.status}"] += 1
        for kind, what in TableAudit(world, table, exchanges[table.id]).findings():
            yield kind, f"{table.game_id} table {table.id}", what


def first_play(history):
    """The version with which play began, or the last if it never did."""
    return next((version for version in history if version.table.deal.number), history[-1])


def seats_held(history):
    """The seat of each player who had one in play, or who was there when a lobby closed."""
    since = first_play(history).number
    return {who: seat for each in history if each.number >= since for who, seat in each.table.players.items()}


def seatings(history):
    """By player, the cursor and the time at each of their arrivals as a substitute."""
    found = defaultdict(list)
    for before, after in pairwise(history):
        for player_id in after.table.players.keys() - before.table.players.keys():
            if before.table.status == "playing":
                found[player_id].append((after.table.taken[after.table.players[player_id]].since, after.at))
    return found


def _by_table(world):
    by_table, ids = defaultdict(list), {table.code: table.id for table in world.tables.values()}
    for each in world.exchanges:
        if each.request.route == JOIN:
            by_table[ids.get(each.request.body["code"])].append(each)
        elif each.request.route in SEATING and each.succeeded:
            by_table[each.answer["id"]].append(each)
        elif each.request.route not in TALK:
            by_table[each.request.path.get("table_id")].append(each)
    return by_table


class TableAudit:
    def __init__(self, world, table, exchanges):
        self.world, self.table, self.exchanges = world, table, exchanges
        self.history, self.counts = world.history[table.id], world.counts
        readers = (world.players[player_id] for player_id in table.players)
        self.reader = next((player for player in readers if not player.is_deleted), None)
        self.seats, self.seatings = seats_held(self.history), seatings(self.history)
        self.first = first_play(self.history).table.players
        self.replay = None

    def findings(self):
        if self.table.live:
            yield "stuck table", f"it is still {self.table.status}"
        try:
            deals = self._deals()
            self.replay = self.world.replays[self.table.id] = Replay(self.table, deals)
        except (Refusal, LookupError, TypeError) as error:
            yield "bad record", f"its stored deals cannot be replayed: {error!r}"
            return
        if self.reader:
            yield from self._read_events()
            yield from self._read_record(deals)
        yield from self._seating()
        yield from self._moves()
        yield from SightAudit(self.replay, self.seats, self.first, self.seatings).findings(self.exchanges)

    def _deals(self):
        keys = (deal_key(self.table.id, number) for number in range(1, self.table.deal.number))
        closed = [deal_from(item_from(self.world.dynamodb.row(key))) for key in keys]
        return [*closed, self.table.deal] if self.table.deal.number else []

    def _read_events(self):
        """What the pages hold is left to SightAudit."""
        page = {"cursor": 0, "more": True}
        while page.get("more"):
            self.exchanges.append(self.reader.ask(EVENTS, self.table.id, after=page["cursor"]))
            page = self.exchanges[-1].answer
        if page.get("cursor") != len(self.replay.events):
            yield "wrong events", "they stop short of the table's end, or run past it"

    def _read_record(self, deals):
        recorded, page = [], {"more": True}
        while page.get("more"):
            page = self.reader.ask(RECORD, self.table.id, after=len(recorded)).answer
            recorded += page.get("deals", [])
            try:
                self.counts["record pages verified"] += bool(self.replay.seeds and verify(page))
            except Refusal as refusal:
                yield "bad record", refusal.text.en
        logs = [deal.log.entries() for deal in deals[: len(self.replay.seeds)]]
        played = [[{"seat": each.seat, "action": each.action} for each in log if each.action] for log in logs]
        if [deal["moves"] for deal in recorded] != played:
            yield "bad record", "its moves are not those that were played"

    def _seating(self):
        """What a player was told of coming or going is so. openings.py sees that nothing else is."""
        for each in self.exchanges:
            route, player_id = each.request.route, each.request.player_id
            if not each.succeeded or route not in (*SEATING, LEAVE):
                continue
            stood = [player_id in v.table.players for v in self.world.during(self.history, each) if v]
            if route == LEAVE and all(stood):
                yield "lost move", f"player {player_id} was told that they had left"
            if route != LEAVE and each.answer["seat"] is not None and not any(stood):
                yield "lost seat", f"player {player_id} was given a seat"
        asked = self.history[0].cause
        if asked and asked.route == CREATE:
            terms = {name: getattr(self.history[0].table, name).model_dump() for name in ("clock", "orders")}
            if any(not asked.body.get(name, {}).items() <= kept.items() for name, kept in terms.items()):
                yield "wrong view", "its clock or orders are not those that were asked for"

    def _moves(self):
        """A seat's moves are held against whoever had last sat down in it."""
        first = {seat: player_id for player_id, seat in self.first.items()}
        arrivals = sorted((since, who) for who, each in self.seatings.items() for since, _ in each)
        moves = {(seat, who): [] for who, seat in self.seats.items()}
        for move in self.replay.moves:
            came = [
                who for since, who in arrivals if self.seats[who] == move.seat and since <= move.before.cursor
            ]
            moves.setdefault((move.seat, came[-1] if came else first.get(move.seat)), []).append(move)
        for (seat, who), made in moves.items():
            own = [each for each in self.exchanges if each.request.player_id == who]
            typed = [each for each in self.world.typed if each.exchange.request.player_id == who]
            audit = SeatAudit(self.replay, self.history, seat, made, own, typed, is_bot=who is None)
            for _, at in self.seatings.get(who, ()):
                audit.start_afresh(at)
            yield from audit.findings()
            self.counts.update(f"moves by {author}" for author in audit.authors)
            self.counts[f"moves in {self.table.game_id}"] += len(audit.authors)
