"""A match in memory, for programs: it has no players, clocks or store, and plays nothing by itself."""

from collections.abc import Mapping
from copy import copy, deepcopy
from hashlib import sha256
from itertools import count
from typing import Any, NamedTuple, Self

from paizhuo.bots import answer
from paizhuo.game import Bot, Final, Json, Outcome, Sight, nothing_owed
from paizhuo.games import load_bot, load_game, load_notation
from paizhuo.notation.phrases import lines, phrase
from paizhuo.notation.whole_moves import read_whole_move
from paizhuo.options import Options
from paizhuo.refusal import NotNow, Refusal
from paizhuo.running_deal import LEAVE, RunningDeal, deal_over, read_action, start_deal
from paizhuo.shuffle import MOST_DEALS, hashed
from paizhuo.table.record import RECORD_FORMAT, Record, RecordedDeal
from paizhuo.table.verify import verify
from paizhuo.text import Lang
from paizhuo.typed_rules import read_rules


class Played(NamedTuple):
    """A move, and the number of the deal that it was made in."""

    deal: int
    seat: int
    action: Json


class _Shuffles(NamedTuple):
    """A deal's seed gives those of all the deals before it."""

    last_deal: int
    last_seed: bytes
    entropy: list[str]
    revisions: Mapping[int, int]

    def seed(self, deal: int) -> bytes:
        return hashed(self.last_seed, self.last_deal - deal)


class _Position(NamedTuple):
    move: Played | None
    """The one that led here."""
    deal: int
    running: RunningDeal
    outcomes: tuple[Outcome, ...]


class Match:
    """Every method refuses with `Refusal`, and then changes nothing.

    Where `seat` is left out, it is the first of `to_act`.
    """

    def __init__(self, game: str, options: Json | str | None = None, *, seed: int | str) -> None:
        """`options` are the API's, or words as typed in chat. The same seed gives the same cards."""
        shuffles = _Shuffles(MOST_DEALS, sha256(str(seed).encode()).digest(), [], {})
        self._begin(game, options_from(game, options).stored(), shuffles, 1, None)

    @classmethod
    def from_record(cls, record: object) -> Self:
        """The match as it stood after a record's last move. The record is verified first."""
        checked, match = verify(record), cls.__new__(cls)
        deals, game = checked["deals"], load_game(checked["game"])
        revisions = {deal["number"]: deal["revision"] for deal in deals}
        last_seed = bytes.fromhex(deals[-1]["seed"])
        shuffles = _Shuffles(deals[-1]["number"], last_seed, checked["entropy"], revisions)
        options = game.forms.options.once_accepted(checked["options"])
        match._begin(game.id, options, shuffles, deals[0]["number"], deals[0]["standing"])
        for move in (move for deal in deals for move in deal["moves"]):
            is_leaving = move["action"] == LEAVE
            match._advance(move["seat"], LEAVE if is_leaving else read_action(game, move["action"]))
        return match

    def __repr__(self) -> str:
        return f"<Match of {self.game}: deal {self.deal}, {len(self._positions) - 1} moves>"

    @property
    def game(self) -> str:
        return self._game.id

    @property
    def options(self) -> dict[str, Any]:
        return deepcopy(self._game.forms.options.filled(self._options))

    @property
    def seats(self) -> int:
        return self._game.seats(self._running.options)

    @property
    def deal(self) -> int:
        """From 1. The move that ends a deal also starts the next."""
        return self._positions[-1].deal

    @property
    def to_act(self) -> list[int]:
        """The seats that owe a decision, in order. Several may at once, and none does at the end."""
        return [owed.seat for owed in self._running.owed]

    @property
    def moves(self) -> list[Played]:
        return deepcopy([position.move for position in self._positions if position.move])

    @property
    def deal_results(self) -> list[Json]:
        return deepcopy([outcome.result for outcome in self._positions[-1].outcomes])

    @property
    def result(self) -> Final | None:
        """The winners and scores, once the match is over."""
        outcomes = self._positions[-1].outcomes
        return deepcopy(outcomes[-1].final) if outcomes else None

    def view(self, seat: int | None) -> Json:
        """All that a seat may know, or with None a spectator."""
        if seat is not None:
            self._running.check_seat(seat)
        view: Json = self._game.view(self._running.state, seat)
        return view

    def decision(self, seat: int | None = None) -> Json:
        """What the seat may choose."""
        decision: Json = self._game.decision(self._running.state, self._owing(seat))
        return decision

    def sight(self, seat: int | None = None) -> Sight[Any, Any, Any]:
        """What a bot in the seat is given."""
        return self._running.sight(self._owing(seat))

    def play(self, move: Json | str, seat: int | None = None) -> list[Json]:
        """Plays an action or a typed move, and returns its events as a spectator sees them."""
        seat = self._owing(seat)
        return self._advance(seat, self._action(move, seat))

    def ask(self, bot: Bot | str = "normal", seat: int | None = None) -> Json:
        """The action of a bot, or of one of the game's own levels. It is not played."""
        return answer(self._game, self.sight(seat), load_bot(self.game, bot) if isinstance(bot, str) else bot)

    def why(self, move: Json | str, seat: int | None = None, lang: Lang = "en") -> str:
        """A sentence in favour of a legal move."""
        seat = self._owing(seat)
        action = self._running.move(seat, self._action(move, seat)).action
        return load_notation(self.game).why(self.sight(seat), action).say(lang)

    def write(self, action: Json, lang: Lang = "en") -> str:
        """An action as it is typed."""
        return load_notation(self.game).write_move(read_action(self._game, action)).say(lang)

    def show(self, seat: int | None, lang: Lang = "en") -> str:
        """A seat's view and decision in words, for people, who number the seats from 1."""
        notation, options, view = load_notation(self.game), self._running.options, self.view(seat)
        names = [phrase("Seat {n}", "{n}号", n=number + 1) for number in range(self.seats)]
        parts = [notation.table(options, self.view(None), names)]
        if seat is not None:
            parts.append(notation.hand(options, view))
        if seat in self.to_act:
            parts.append(notation.prompt(self.sight(seat)))
        return lines(parts).say(lang)

    def undo(self) -> Played:
        """Takes back the last move, even one that ended a deal, and returns it."""
        move = self._positions[-1].move
        if move is None:
            raise NotNow("nothing_to_undo", "There is nothing to take back.", "没有可以悔的棋。")
        self._positions.pop()
        return deepcopy(move)

    def at(self, moves: int | None = None) -> Self:
        """A copy as it stood after so many moves, or as it stands. Either can be played on by itself."""
        made = len(self._positions) - 1
        if moves is not None and not 0 <= moves <= made:
            raise Refusal("no_such_move", f"Choose from 0 to {made} moves.", f"步数应在 0 到 {made} 之间。")
        match = copy(self)
        match._positions = self._positions[: (made if moves is None else moves) + 1]
        return match

    def record(self) -> Record:
        """The finished deals, in the form that the API gives and `verify` checks."""
        outcomes, moves = self._positions[-1].outcomes, self.moves
        standings = [self._first_standing, *(outcome.standing for outcome in outcomes)]
        deals = [
            RecordedDeal(
                number=number,
                revision=self._revision(number),
                seed=self._shuffles.seed(number).hex(),
                standing=None if standing is None else dict(standing),
                moves=[{"seat": m.seat, "action": dict(m.action)} for m in moves if m.deal == number],
                result=outcome.result,
            )
            for number, standing, outcome in zip(count(self._positions[0].deal), standings, outcomes)
        ]
        return {
            "format": RECORD_FORMAT,
            "table": "",
            "game": self.game,
            "options": self.options,
            "commitment": self._shuffles.seed(0).hex(),
            "entropy": list(self._shuffles.entropy),
            "deals": deepcopy(deals),
            "result": self.result,
            "more": False,
        }

    @property
    def _running(self) -> RunningDeal:
        return self._positions[-1].running

    def _begin(
        self, game: str, options: dict[str, Any], shuffles: _Shuffles, deal: int, standing: Json | None
    ) -> None:
        self._game, self._options, self._shuffles = load_game(game), options, shuffles
        self._first_standing = standing
        self._positions: list[_Position] = [_Position(None, deal, self._dealt(deal, standing), ())]

    def _dealt(self, deal: int, standing: Json | None) -> RunningDeal:
        options = self._game.forms.options.from_stored(self._options, self._revision(deal))
        return start_deal(self._game, options, standing, self._shuffles.seed(deal), self._shuffles.entropy)[0]

    def _revision(self, deal: int) -> int:
        return self._shuffles.revisions.get(deal, self._game.revision)

    def _advance(self, seat: int, action: Json) -> list[Json]:
        _, deal, running, outcomes = self._positions[-1]
        _, _, events, running = running.move(seat, action)
        move = Played(deal, seat, action)
        if outcome := running.outcome:
            outcomes = (*outcomes, outcome)
            # A record tells nothing of the shuffles after its own.
            if not outcome.final and deal < self._shuffles.last_deal:
                deal, running = deal + 1, self._dealt(deal + 1, outcome.standing)
        self._positions.append(_Position(move, deal, running, outcomes))
        return [event.public for event in events]

    def _owing(self, seat: int | None) -> int:
        to_act = self.to_act
        if not to_act:
            raise deal_over()
        if seat is None:
            return to_act[0]
        self._running.check_seat(seat)
        if seat not in to_act:
            raise nothing_owed()
        return seat

    def _action(self, move: Json | str, seat: int) -> Json:
        if isinstance(move, str):
            return read_whole_move(load_notation(self.game), move, self.sight(seat))
        return read_action(self._game, move)


def options_from(game_id: str, given: Json | str | None) -> Options:
    options = read_rules(game_id, given).options if isinstance(given, str) else given
    return load_game(game_id).read_options({} if options is None else options)
