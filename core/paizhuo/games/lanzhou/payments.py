"""Who pays whom, and how much."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import cast

from paizhuo.game import Event, Step
from paizhuo.games.lanzhou.events import Fined, FineItems, Paid, PaymentItems, Reason
from paizhuo.games.lanzhou.options import LanzhouOptions
from paizhuo.games.lanzhou.state import KongKind, Stakes, State, WinKind, seats_after

WIN_PRICES: Mapping[WinKind, int] = {"discard": 1, "robbed_kong": 1, "self_draw": 2, "replacement": 4}
KONG_PRICES: Mapping[KongKind, int] = {"claimed_kong": 1, "added_kong": 1, "concealed_kong": 2}
STEP = 2
"""The step (步步高), for each of the dealer's repeats."""
LEAVING = 4


def pay_for_win(state: State, winner: int, kind: WinKind, source: int | None) -> Step[State]:
    stakes = partial(stakes_between, state.options, state.stakes)
    payments = [
        _payment(state, payer, winner, kind, win=WIN_PRICES[kind], **stakes(payer, winner))
        for payer in _payers(winner, source)
    ]
    return _settle(state, payments, paid_as="losses", received_as="wins")


def pay_for_kong(state: State, seat: int, kind: KongKind, source: int | None) -> Step[State]:
    payments = [_payment(state, payer, seat, kind, kong=KONG_PRICES[kind]) for payer in _payers(seat, source)]
    return _settle(state, payments, paid_as="kongs", received_as="kongs")


def pay_for_no_win(state: State) -> Step[State]:
    """When nobody won (荒庄), each non-dealer pays the dealer the stakes, without the step."""
    dealer, stakes = state.stakes.dealer, partial(stakes_between, state.options, state.stakes)
    payments = [
        _payment(state, payer, dealer, "nobody_won", **stakes(payer, dealer) | {"step": 0})
        for payer in seats_after(dealer)
    ]
    due = [payment for payment in payments if payment["amount"]]
    return _settle(state, due, paid_as="nobody_won", received_as="nobody_won")


def fine_for_leaving(state: State, seat: int) -> Step[State]:
    """Leaving (逃跑) goes by the runs that have been shown, never by one that is still a secret answer."""
    run, times = state.stakes.run, 2 * state.options.base
    items = FineItems(
        leaving=LEAVING * times,
        own_run=run[seat] * times,
        opponent_run=max(run[other] for other in seats_after(seat)) * times,
    )
    amount = items["leaving"] + items["own_run"] + items["opponent_run"]
    fined = Fined(type="fined", seat=seat, amount=amount, items=items)
    return _credit(state, seat, "fine", -amount), [Event(fined)]


def _payers(payee: int, source: int | None) -> Iterable[int]:
    """Whoever gave the tile pays alone. Otherwise all three do."""
    return seats_after(payee) if source is None else [source]


def stakes_between(options: LanzhouOptions, stakes: Stakes, payer: int, payee: int) -> dict[str, int]:
    if not options.stakes:
        return {}
    runs = {"payer_run": stakes.run[payer], "payee_run": stakes.run[payee]}
    if stakes.dealer not in (payer, payee):
        return runs
    other = payer if payee == stakes.dealer else payee
    return runs | {"zhan": stakes.zhan[other], "lao": stakes.lao[other], "step": STEP * stakes.repeats}


def _payment(state: State, payer: int, payee: int, reason: Reason, /, **parts: int) -> Paid:
    items = {name: part * state.options.base for name, part in parts.items() if part}
    amount = sum(items.values())
    return Paid(
        type="paid", seat=payer, to=payee, reason=reason, amount=amount, items=cast(PaymentItems, items)
    )


def _settle(state: State, payments: list[Paid], *, paid_as: str, received_as: str) -> Step[State]:
    for payment in payments:
        state = _credit(state, payment["seat"], paid_as, -payment["amount"])
        state = _credit(state, payment["to"], received_as, payment["amount"])
    return state, [Event(payment) for payment in payments]


def _credit(state: State, seat: int, cause: str, amount: int) -> State:
    player = state.players[seat]
    gains = player.gains._replace(**{cause: getattr(player.gains, cause) + amount})
    return state.with_player(seat, player._replace(gains=gains))
