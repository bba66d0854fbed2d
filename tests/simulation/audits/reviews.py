"""A replay shows only a finished deal, a link works until it is withdrawn, and advice is the expert's."""

import re
from math import inf

from paizhuo.games import ask_bot
from paizhuo_api.service.replays.items import ANY_LINK, DealLink, code_key, link_key
from tests.simulation.audits.moves import plain
from tests.simulation.people.routes import ADVICE, CHAT, REPLAY, SHARE, SHARED, SHARED_ADVICE, WITHDRAW


def findings(world):
    deals = {each.answer["code"]: _deal(each.request.path) for each in _succeeded(world, SHARE)}
    yield from _stored_links(world)
    yield from _answers_of_links(world)
    for each in _succeeded(world, REPLAY, SHARED, SHARE, ADVICE, SHARED_ADVICE):
        path, route = each.request.path, each.request.route
        table_id, number = deals[path["code"]] if "code" in path else _deal(path)
        true = world.replays[table_id]
        ends = [event.public for event in true.events if event.public["type"] == "deal_ended"]
        if number > len(ends) or not _was_over(world, each, table_id, number):
            yield "leak", route, "it is of a deal that was not over"
        elif route in (REPLAY, SHARED):
            world.counts["replays read"] += 1
            yield from ((kind, route, what) for kind, what in _replay(each, true, number))
        elif route != SHARE and each.answer["action"]:
            world.counts["questions answered"] += 1
            if not _is_the_experts(world, each, table_id, number):
                yield "wrong advice", route, "it does not follow from what the seat saw"
    for each in world.unanswered:
        yield "stuck advice", each.request.route, "it never came"


def _succeeded(world, *routes):
    return [each for each in world.exchanges if each.request.route in routes and each.succeeded]


def _deal(path):
    return path["table_id"], int(path["number"])


def _was_over(world, exchange, table_id, number):
    table = world.during(world.history[table_id], exchange)[-1].table
    return table.deal.number > number or (table.status == "finished" and not table.ended_early)


def _moves(true, number):
    return [move for move in true.moves if move.before.deal == number]


def _replay(exchange, true, number):
    frames = exchange.answer["frames"]
    chosen = [at for at, frame in enumerate(frames) if at and frame["move"]["action"]["type"] != "leave"]
    shown = [(frames[at]["move"], frames[at - 1]["hands"]) for at in chosen]
    played = [
        (
            {"seat": move.seat, "action": move.action},
            [list(hand) for hand in true.game.hands(move.before.state)],
        )
        for move in _moves(true, number)
    ]
    if shown != played:
        yield "wrong replay", "its moves or hands are not the deal's"
    if re.search("[0-9a-f]{16}", exchange.text):
        yield "leak", "it holds an id or a seed"


def _is_the_experts(world, exchange, table_id, number):
    true, frame = world.replays[table_id], exchange.request.body["frame"]
    move = true.framed[number][frame]
    sight = true.game.sight(true.options, move.before.state, move.seat)
    return plain(exchange.answer["action"]) == plain(
        true.game.forced(sight) or ask_bot(true.game.id, "expert", sight)
    )


def _stored_links(world):
    for key, item in world.items.items():
        if key.sort.startswith(ANY_LINK) or key.partition.startswith("replay#"):
            link = DealLink.from_item(item)
            halves = [
                world.items.get(each) for each in (code_key(link.code), link_key(link.table_id, link.deal))
            ]
            if any(half is None or half.body != item.body for half in halves):
                yield "left behind", key.partition, "it is half of a link"


def _answers_of_links(world):
    by_chat = [each.began for each in world.exchanges if _withdraws_in_chat(each.request)]
    withdrawals = [each for each in world.exchanges if each.request.route == WITHDRAW]
    for read in (each for each in world.exchanges if each.request.route == SHARED):
        own = [each for each in withdrawals if each.request.path == read.request.path]
        if read.succeeded and any(each.succeeded and each.ended < read.began for each in own):
            yield "leak", SHARED, "a link worked after it was withdrawn"
        if read.status == 404:
            world.counts["links found withdrawn"] += 1
            if min([*by_chat, *(each.began for each in own)], default=inf) > read.ended:
                yield "lost link", SHARED, "nobody had withdrawn it"


def _withdraws_in_chat(request):
    return request.route == CHAT and request.body["text"] == "withdraw replay"
