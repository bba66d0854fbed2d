"""A proposal has one outcome, which its voters chose. A pause costs no time, and no seat's cards leak."""

from collections import Counter, defaultdict
from itertools import pairwise

from paizhuo.times import HOUR, MINUTE
from tests.simulation.people.routes import HINT, LOOK, NUDGE, PROPOSE, REMOVE, SWAP, VOTE

MISSES_BEFORE_NO_VOTE = 2
MOST_FAILURES = 5
FAILURES_COUNT_FOR = 10 * MINUTE
LATEST_SWEEP = HOUR


def findings(world):
    exchanges = defaultdict(list)
    for each in world.exchanges:
        exchanges[each.request.path.get("table_id")].append(each)
    for table_id, history in world.history.items():
        for kind, what in _Audit(world, history, exchanges[table_id]).findings():
            yield kind, f"table {table_id}", what


def passed_in(before, after):
    """The proposal that one write passed, if it did."""
    closed = closed_in(before, after)
    return closed if closed and closed.outcome == "passed" else None


def closed_in(before, after):
    was, proposal = before and before.proposal, after.proposal
    is_old = was and proposal and was.number == proposal.number and was.outcome
    return proposal if proposal and proposal.outcome and not is_old else None


def ousted_in(before, version):
    """The id of whomever one write removed: by a vote, or as the host had asked."""
    cause, passed = version.cause, passed_in(before, version.table)
    if cause and cause.route == REMOVE and before.players.get(cause.player_id) == before.host:
        return cause.query["player"]
    return before.taken[passed.seat].person.id if passed and passed.type == "remove" else None


class _Audit:
    def __init__(self, world, history, exchanges):
        self.world, self.history, self.exchanges = world, history, exchanges

    def findings(self):
        for before, after in pairwise(self.history):
            yield from self._one_outcome(before.table, after)
            yield from self._effects(before.table, after.table)
            if passed := passed_in(before.table, after.table):
                yield from self._consent(before.table, after, passed)
        yield from self._acknowledged_votes()
        yield from self._pauses()
        yield from self._stalls()
        yield from self._seats()
        yield from self._cards()
        yield from self._repeats()

    def _one_outcome(self, before, version):
        was, proposal = before.proposal, version.table.proposal
        if closed := closed_in(before, version.table):
            self.world.counts[f"proposals {closed.outcome}"] += 1
        if not was:
            return
        if was.number == proposal.number and was.outcome not in (None, proposal.outcome):
            yield "two outcomes", f"proposal {was.number} was {was.outcome}, and then {proposal.outcome}"
        if was.number != proposal.number and not was.outcome:
            yield "two outcomes", f"proposal {was.number} made way for another while it was open"

    def _effects(self, before, after):
        """What takes a vote happens in the very write that passes it, and in no other."""
        passed = passed_in(before, after)
        gained = after.players.keys() - before.players.keys() if before.status == "playing" else ()
        happened = {
            "pause": after.paused_until not in (None, before.paused_until),
            "clock": after.clock != before.clock,
            "end": after.ended_early and not before.ended_early,
            "substitute": bool(gained),
        }
        for kind, did in happened.items():
            should = passed is not None and passed.type == kind
            if did != should and not (should and after.paused_until == passed.until + (passed.seconds or 0)):
                yield "two outcomes", f"{kind}: it passed is {should}, and it was done is {did}"

    def _consent(self, before, version, proposal):
        self.world.counts[f"proposals passed: {proposal.type}"] += 1
        after = version.table
        stayed = {who: seat for who, seat in before.players.items() if who in after.players}
        willing = {who for who in stayed if self._said_yes(who, proposal, version)}
        attending = {
            who
            for who, seat in stayed.items()
            if max(table.taken[seat].misses for table in (before, after)) < MISSES_BEFORE_NO_VOTE
        }
        is_unbound = proposal.type == "resume" and any(
            stayed[who] not in before.pause_agreed for who in willing
        )
        if not willing or (attending - willing and not is_unbound):
            yield "no consent", f"proposal {proposal.number} passed without everyone who was attending"
        # The miss that makes a seat absent may be in this very write.
        if proposal.type == "remove" and len(willing) < 2:
            seat = before.taken[proposal.seat]
            if seat.misses + bool(seat.timer and seat.timer.deadline <= version.at) < MISSES_BEFORE_NO_VOTE:
                yield "no consent", "one player removed another who was attending"

    def _said_yes(self, player_id, proposal, version):
        """To propose the same is to agree."""
        yes = {"proposal": str(proposal.number), "agree": True}
        asked = (
            each
            for each in self.exchanges
            if each.request.player_id == player_id and each.began <= version.at
        )
        return any(
            each.request.body == yes
            or (each.request.route == PROPOSE and _is_for(each.request.body, proposal))
            for each in asked
        )

    def _acknowledged_votes(self):
        for each in self._succeeded(VOTE):
            body, seat = each.request.body, each.answer["seat"]
            stood = [version.table.proposal for version in self.world.during(self.history, each) if version]
            own = [proposal for proposal in stood if proposal and str(proposal.number) == body["proposal"]]
            counted = (seat in p.agreed if body["agree"] else p.refused_by == seat for p in own)
            # A vote that wakes a table may see the match played out first.
            if seat is not None and not any(counted) and each.answer["status"] == "playing":
                yield "lost vote", f"seat {seat} was told that {body} counted"

    def _pauses(self):
        left = {}
        for before, after in pairwise(version.table for version in self.history):
            if after.paused_until and not before.paused_until:
                timers = {
                    who: before.taken[seat]
                    for who, seat in before.players.items()
                    if before.taken[seat].timer
                }
                left = {
                    (who, seat.asked): seat.timer.deadline - after.proposal.until
                    for who, seat in timers.items()
                }
            if after.paused_until and any(seat.timer for seat in after.taken.values()):
                yield "time lost", "a clock runs in a pause"
            if before.paused_until and after.paused_until and _asked(before) != _asked(after):
                yield "time lost", "a move was made in a pause"
            if before.players != after.players:
                left = {}  # A bank may have gone with its player.
            if before.paused_until and not after.paused_until:
                for who, number in after.players.items():
                    timer, had = after.taken[number].timer, left.get((who, after.taken[number].asked))
                    self.world.counts["clocks resumed"] += bool(timer and had)
                    if timer and had and timer.deadline - timer.started_at < had:
                        yield (
                            "time lost",
                            f"seat {number} had {had} seconds before the pause, and fewer after it",
                        )

    def _stalls(self):
        failed = defaultdict(list)
        for before, after in pairwise(self.history):
            was = before.table
            ends = [was.paused_until, was.open_proposal and was.open_proposal.until]
            if any(end and after.at > end + LATEST_SWEEP for end in ends):
                yield "stalled table", "a pause or a proposal outlasted its time"
            if (closed := closed_in(was, after.table)) and closed.outcome not in ("passed", "dropped"):
                failed[closed.by].append(closed.until)
            proposal = after.table.proposal
            if proposal and proposal.number != (was.proposal and was.proposal.number):
                lately = [at for at in failed[proposal.by] if at > after.at - FAILURES_COUNT_FOR]
                if len(lately) >= MOST_FAILURES:
                    yield "stalled table", f"seat {proposal.by} keeps taking the one place for a proposal"

    def _seats(self):
        held, ousted = {}, set()
        for before, after in pairwise(self.history):
            for player_id, seat in after.table.players.items():
                if after.table.deal.number and held.setdefault(player_id, seat) != seat:
                    yield "leak", f"{player_id} has held two seats"
                if player_id in ousted:
                    yield "lost removal", f"{player_id} has a seat again"
            if (player_id := ousted_in(before.table, after)) and player_id not in after.table.players:
                ousted.add(player_id)

    def _cards(self):
        """SightAudit sees that a seat's view is right. This sees that it went to whoever held the seat."""
        for each in self._succeeded(LOOK, HINT, PROPOSE, VOTE, NUDGE):
            answer, player_id = each.answer, each.request.player_id
            tables = [version.table for version in self.world.during(self.history, each) if version]
            if not answer or any(player_id in table.players for table in tables):
                continue
            self.world.counts["answers to outsiders"] += 1
            if each.request.route == HINT or answer["seat"] is not None:
                yield "leak", f"{player_id} was shown a seat that they did not hold"
            elif answer["state"] and not tables[0].public:
                yield "leak", f"{player_id} was shown the play at a private table"

    def _repeats(self):
        """A request with a key swaps or proposes once, however often it comes."""
        done = Counter()
        for before, after in pairwise(self.history):
            was, cause = before.table, after.cause
            if cause and cause.route in (SWAP, PROPOSE) and "Idempotency-Key" in cause.headers:
                numbers = [table.proposal and table.proposal.number for table in (was, after.table)]
                done[cause] += numbers[0] != numbers[1] or (
                    cause.route == SWAP and was.players != after.table.players
                )
        yield from (
            ("doubled request", f"{cause.body} was done {n} times") for cause, n in done.items() if n > 1
        )

    def _succeeded(self, *routes):
        return [each for each in self.exchanges if each.request.route in routes and each.succeeded]


def _is_for(body, proposal):
    clock = body.get("clock") and tuple(body["clock"].values())
    return (body["type"], body.get("seconds"), clock, body.get("seat")) == proposal.terms


def _asked(table):
    return [seat.asked for seat in table.taken.values()]
