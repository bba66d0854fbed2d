"""A challenge's entries (同牌赛): tables that share a shuffle, a seat and their experts."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from paizhuo.game import AnyGame, Json
from paizhuo.games import EXPERT, load_game
from paizhuo.refusal import Refusal
from paizhuo.running_deal import LEAVE
from paizhuo.shuffle import commitment_to
from paizhuo.stored import Stored
from paizhuo.table.answers import plain_action
from paizhuo.table.clock import LONGEST_TURN, Clock
from paizhuo.table.deals import start_play
from paizhuo.table.model import InChallenge, Person, Seat, Table
from paizhuo.table.orders import Orders, TableOrders
from paizhuo.table.stand_ins import run_on


class SharedDeal(Stored):
    game_id: str
    options: dict[str, Any]
    """As `Options.stored` gives them."""
    secret: str
    seat: int


def shared_deal(game: AnyGame, asked: Json, usual: Mapping[str, Any], secret: bytes, draw: int) -> SharedDeal:
    """`usual` are a club's options, and `draw` is a random number that picks the seat."""
    form = game.forms.options
    chosen = game.read_options(form.over(usual, {**game.one_deal, **asked})).stored()
    if any(chosen[name] != value for name, value in game.one_deal.items()):
        raise Refusal(
            "one_deal_only",
            "A challenge is one deal, so leave out the option that asks for more.",
            "同牌赛只打一局，请去掉局数或连打的选项。",
        )
    seat = draw % game.seats(form.from_stored(chosen))
    return SharedDeal(game_id=game.id, options=chosen, secret=secret.hex(), seat=seat)


def open_entry(
    deal: SharedDeal, part: InChallenge, person: Person | None, *, table_id: str, code: str, now: int
) -> Table:
    """With no person, an expert plays that seat too."""
    game = load_game(deal.game_id)
    options = game.forms.options.from_stored(deal.options)
    seats: list[Seat | None] = [Seat(bot=True, level=EXPERT) for _ in range(game.seats(options))]
    if person:
        seats[deal.seat] = Seat(person=person, orders=Orders.model_construct())
    table = Table(
        id=table_id,
        code=code,
        game_id=game.id,
        options=deal.options,
        clock=Clock(turn_seconds=LONGEST_TURN),
        orders=TableOrders(),
        secret=deal.secret,
        commitment=commitment_to(bytes.fromhex(deal.secret)).hex(),
        created_at=now,
        host=deal.seat if person else None,
        seats=seats,
        bot_level=EXPERT,
        hints=False,
        challenge=part,
    )
    start_play(table, now, game.challenge_standing(options))
    run_on(table, now)
    return table


def entry_score(table: Table) -> int | None:
    """None unless it was played to the end."""
    if not (table.challenge and table.result):
        return None
    return table.game.challenge_score(table.game_options, table.last_result, table.challenge.seat)


class Difference(NamedTuple):
    frame: int
    own_action: Json


def first_difference(shown: Table, own: Table, seat: int) -> Difference | None:
    """The frame of `shown`'s replay at which the seat first chose otherwise than at `own`."""
    chosen = {cursor: action for _, cursor, action in _choices(own, seat)}
    for frame, cursor, action in _choices(shown, seat):
        if cursor in chosen and plain_action(chosen[cursor]) != plain_action(action):
            return Difference(frame, chosen[cursor])
    return None


def _choices(table: Table, seat: int) -> Iterator[tuple[int, int, Json]]:
    """Each with its frame, and the cursor before it, which is the same whoever answers a round first."""
    frame = cursor = 0
    for entry in table.deal.log.entries():
        frame += entry.action is not None
        if entry.seat == seat and entry.action and entry.action != LEAVE:
            yield frame, cursor, entry.action
        cursor += len(entry.events)
