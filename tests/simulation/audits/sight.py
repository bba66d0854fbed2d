"""Holds all that a table's clients were sent against what each could know at that moment."""

import re
from bisect import bisect_left
from itertools import accumulate
from random import Random

from paizhuo.games import load_bot
from paizhuo.refusal import Refusal
from tests.games.kit import kit_for
from tests.games.random_play import pieces_named
from tests.simulation.audits.moves import plain
from tests.simulation.audits.replay import as_json
from tests.simulation.people.routes import (
    ACT,
    BOTS,
    ENTER,
    EVENTS,
    HINT,
    LEAVE,
    LOOK,
    RECORD,
    RUNNING,
    SEATING,
)

VIEWS = (LOOK, ACT, BOTS, LEAVE, *SEATING)
EVENTS_A_PAGE = 500

_DIGEST = re.compile("[0-9a-f]{64}")
_PLAY = ("status", "deal", "waiting_for", "state", "decision", "last_result", "last_working", "result")


class SightAudit:
    """`seats` has the seat of each player who had one in play: the `first`, and later `seatings`."""

    def __init__(self, replay, seats, first, seatings):
        self.replay, self.seats, self.first, self.seatings = replay, seats, first, seatings
        self.game, self.kit, self.rng = replay.game, kit_for(replay.game.id), Random(0)
        self.moves = {(move.seat, move.decision.id): move for move in replay.moves}
        self.asked = {
            (seat, decision.id): moment
            for moments in replay.moments.values()
            for moment in moments
            for seat, decision in moment.decisions.items()
        }

    def findings(self, exchanges):
        """`exchanges` are in the order in which they ended."""
        views, told = {}, []
        for exchange in exchanges:
            request, answer = exchange.request, exchange.answer
            if exchange.succeeded and request.route == LOOK:
                answer = views.setdefault(exchange.headers["ETag"], answer)
            if exchange.succeeded and request.route in VIEWS:
                told.append((exchange, answer["cursor"]))
            for kind, what in self._check(exchange, answer):
                yield kind, f"{request.route}, for seat {self.seats.get(request.player_id)}: {what}"
        yield from _gone_back(told)

    def _check(self, exchange, answer):
        request, seat = exchange.request, self.seats.get(exchange.request.player_id)
        if not exchange.succeeded:
            if request.route == ACT and exchange.status == 422:
                yield from self._refusal(request, seat, answer)
            return
        if request.route in VIEWS or (request.route in RUNNING and answer["seat"] is not None):
            yield from self._view(request, seat, answer)
        elif request.route == HINT:
            yield from self._hint(seat, answer)
        elif request.route in (EVENTS, RECORD) and seat is None and self._shows_private_play(answer):
            yield "leak", "a private table was shown to a stranger"
        elif request.route == EVENTS:
            # A player who has gone is a spectator from then on, of earlier events too.
            is_outside = (
                request.player_id not in self.replay.table.players or request.player_id in self.seatings
            )
            viewers = [*self._as_seated(request), *[(None, 0)] * is_outside]
            yield from self._events(answer["events"], request.query.get("after", 0), viewers)
        if request.route == ACT and (move := self.moves.get((seat, request.body["decision"]))):
            yield from self._events(
                answer["events"], move.before.cursor, self._as_seated(request), answer["cursor"]
            )
        revealed = {self.replay.table.commitment, *self.replay.seeds[: self._deals_over(request, answer)]}
        if set(_DIGEST.findall(exchange.text or "")) - revealed:
            yield "leak", "it holds a seed that is still secret"

    def _as_seated(self, request):
        """Their seat, with each cursor from which the moves that were made for it may have been their own."""
        seat, came = self.seats.get(request.player_id), self.seatings.get(request.player_id, ())
        is_first = not came or request.player_id in self.first
        return [(seat, since) for since in [*[0] * is_first, *(since for since, _ in came)]]

    def _shows_private_play(self, answer):
        return not self.replay.table.public and (answer.get("events") or answer.get("deals"))

    def _deals_over(self, request, answer):
        if request.route == RECORD:
            return len(self.replay.seeds)
        reached = self.replay.events[: answer.get("cursor", 0)]
        if not reached:
            return 0
        last = reached[-1].public
        is_over = last["type"] == "deal_ended" or last.get("status") == "finished"
        return last["deal"] if is_over else last["deal"] - 1

    def _view(self, request, seat, view):
        viewer, moments = view["seat"], self.replay.moments.get(view["cursor"])
        if not moments:
            yield "wrong view", f"the table never stood at cursor {view['cursor']}"
            return
        if viewer is None and not self.replay.table.public and not self._has_left(request):
            yield "leak", "a private table was shown to a stranger"
        if viewer is not None and view["deal"] and (viewer != seat or viewer in moments[0].left):
            yield "leak", f"it is seat {viewer}'s view"
        if pieces_named({name: value for name, value in view.items() if name not in (*_PLAY, "events")}):
            yield "leak", "it names cards outside the state"
        sent = {name: view[name] for name in _PLAY}
        if sent["decision"]:
            sent["decision"] = {name: value for name, value in sent["decision"].items() if name != "deadline"}
        decision_id = sent["decision"] and sent["decision"]["id"]
        moment = next((each for each in moments if _decision_id(each, viewer) == decision_id), moments[0])
        knowable = self._knowable(moment, viewer)
        if sent != knowable:
            fields = [name for name in _PLAY if sent[name] != knowable[name]]
            yield _kind(sent, knowable, "wrong view"), f"{fields} at cursor {view['cursor']}"

    def _has_left(self, request):
        """Entering a challenge again gives the table that was left."""
        return request.route == LEAVE or (request.route == ENTER and request.player_id in self.seats)

    def _knowable(self, moment, viewer):
        state, decision = self._redealt(moment, viewer), moment.decisions.get(viewer)
        head = decision and {"id": decision.id, "kind": decision.owed.kind}
        knowable = {
            "status": moment.status,
            "deal": moment.deal,
            "waiting_for": [seat for seat, each in moment.decisions.items() if not each.owed.secret],
            "state": state and self.game.view(state, viewer),
            "decision": head and head | self.game.decision(state, viewer),
            "last_result": moment.last_result,
            "last_working": moment.last_result and self.game.working(self.replay.options, moment.last_result),
            "result": moment.result,
        }
        return as_json(knowable)

    def _redealt(self, moment, viewer):
        """With all that the viewer cannot see dealt afresh, so that a leak in the rules' own view shows."""
        if moment.state is None or not self.game.owed(moment.state):
            return moment.state
        return self.kit.redeal(moment.state, viewer, self.rng)

    def _events(self, events, after, viewers, cursor=None):
        count = len(events) if cursor is None else min(cursor - after, EVENTS_A_PAGE)
        true = self.replay.events[after : after + count]
        knowable = [[self._seen(event, *viewer) for event in true] for viewer in viewers]
        if events not in knowable:
            yield _kind(events, knowable[0], "wrong events"), f"the events after {after}"

    def _seen(self, event, viewer, since):
        seat, fields = event.private or (None, {})
        made_for = event.public["seq"] > since and self.replay.made_for.get((event.public["seq"], viewer))
        return event.public | (fields if seat == viewer else {}) | ({"for_you": made_for} if made_for else {})

    def _hint(self, seat, hint):
        moment = self.asked.get((seat, hint["decision"]))
        sight = moment and self.game.sight(self.replay.options, self._redealt(moment, seat), seat)
        if not sight or plain(load_bot(self.game.id)(sight)) != plain(hint["action"]):
            yield "wrong view", f"the hint for decision {hint['decision']} does not follow from its view"

    def _refusal(self, request, seat, problem):
        if problem["code"] == "invalid_field":
            return
        moment = self.asked.get((seat, request.body["decision"]))
        try:
            if moment:
                self.game.apply(self._redealt(moment, seat), seat, request.body["action"])
        except Refusal as refusal:
            if problem["detail"] in refusal.text:
                return
        yield "wrong view", f"the refusal {problem['code']} does not follow from the seat's view"


def _decision_id(moment, seat):
    return moment.decisions[seat].id if seat in moment.decisions else None


def _kind(sent, knowable, otherwise):
    return "leak" if pieces_named(sent) - pieces_named(knowable) else otherwise


def _gone_back(told):
    """No request may be shown less of the game than was shown before it began."""
    ends = [exchange.ended for exchange, _ in told]
    furthest = [0, *accumulate((cursor for _, cursor in told), max)]
    for exchange, cursor in told:
        if cursor < furthest[bisect_left(ends, exchange.began)]:
            yield "wrong view", f"{exchange.request.route} went back to cursor {cursor}"
