"""A message has one reply however often it comes, and an app gets each thing that it must say, once.

Whether a typed move was played twice is left to moves.py.
"""

from collections import Counter, defaultdict

from paizhuo_api.chat.delivery.feed import Batch, batch_key
from paizhuo_api.service.accounts.app_items import app_player_id
from tests.simulation.audits.notices import turns
from tests.simulation.people.routes import CHAT


def findings(world):
    replies = defaultdict(list)
    for each in world.exchanges:
        if each.request.route == CHAT and each.succeeded:
            replies[each.request].append(each.answer)
    for request, answers in replies.items():
        world.counts["chat messages answered more than once"] += len(answers) > 1
        if (
            any(answer != answers[0] for answer in answers)
            and not world.players[request.player_id].is_deleted
        ):
            yield "two replies", f"player {request.player_id}", f"{request.body['text']!r} got both"
    for typed in world.typed:
        table = world.during(world.history[typed.table_id], typed.exchange)[-1].table
        seat = table.taken.get(table.players.get(typed.exchange.request.player_id))
        if typed.exchange.succeeded and seat and seat.question and str(seat.asked) == typed.decision:
            yield "lost move", f"table {table.id}", f"{typed.exchange.request.body['text']!r} was not played"
    for app in world.apps.values():
        if app.subscription_id and not app.is_deleted:
            own = [
                answers[0]
                for request, answers in replies.items()
                if world.players[request.player_id].app is app
            ]
            for kind, what in _messages(world, app, [each for reply in own for each in reply["messages"]]):
                yield kind, f"app {app.id}", what


def _messages(world, app, replied):
    in_feed = Counter(message["id"] for message in app.feed)
    world.counts["messages in feeds"] += len(app.feed)
    if max(in_feed.values(), default=1) > 1 or in_feed.keys() & {message["id"] for message in replied}:
        yield "doubled message", "its feed holds one that it has had"
    users = [player for player in world.players.values() if player.app is app]
    # A change that is read again after a user's deletion is told without them.
    if not any(user.is_deleted for user in users):
        sent = {
            each.payload["id"]
            for each in world.notices.heard
            if each.subscription_id == app.messages_subscription_id
        }
        unsent = [message for message in app.feed if message["id"] not in sent]
        if sent - in_feed.keys() or not all(_may_be_withheld(world, app, each) for each in unsent):
            yield "lost message", "its feed and its webhook differ"
    told = Counter((each["to"].get("user"), each.get("table")) for each in (*app.feed, *replied))
    for table_id, history in world.history.items():
        asked = Counter(turn.player_id for turn in turns(history))
        for user in users:
            if told[user.name, table_id] < asked[user.id] and not user.is_deleted:
                yield "lost message", f"{user.name} was not told of each turn at table {table_id}"


def _may_be_withheld(world, app, message):
    """Talk that is read again once its author has been deleted, or its hearer has left, is not sent."""
    if "💬" not in message["text"]:
        return False
    start = batch_key(app.id, "")
    kept = (
        Batch.from_item(item)
        for key, item in world.items.items()
        if key.partition == start.partition and key.sort.startswith(start.sort)
    )
    batch = next(each for each in kept if message in each.messages)
    author = world.players[world.talk_writes[message["table"], batch.table_version].cause.player_id]
    hearer = app_player_id(app.id, message["to"]["user"])
    return author.is_deleted or hearer not in world.tables[message["table"]].players
