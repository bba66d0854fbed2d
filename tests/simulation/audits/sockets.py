"""A ticket opens one socket, which hears of its own player's tables and of nothing after their deletion."""

import json
from collections import Counter

from paizhuo_api.service.live.connections import MOST_CONNECTIONS
from paizhuo_api.sockets.interface import SOCKET_LIFE

LATEST_SIGNAL = 3000
"""Time enough for the stream's every try."""


def findings(world):
    sockets = world.gateway.sockets.values()
    for url, number in Counter(socket.url for socket in sockets).items():
        if number > 1:
            yield "doubled socket", url, f"it opened {number}"
    opened = Counter(socket.player_id for socket in sockets)
    for socket in sockets:
        player, where = world.players[socket.player_id], f"player {socket.player_id}"
        world.counts["signals heard"] += len(socket.heard)
        for text, began in socket.heard:
            history = world.history[json.loads(text)["table"]]
            if not any(_concerns(version.table, player.id) for version in history):
                yield "leak", where, "their socket heard of a table that is not theirs"
            if socket.opened_at < player.deletion_began and began > player.deletion_ended:
                yield "stale signal", where, "their socket outlived them"
        # One whose Lambda died holds a place too, so only those well within the limit are sure of theirs.
        if not player.is_deleted and opened[player.id] <= MOST_CONNECTIONS // 2:
            yield from (("lost signal", where, what) for what in _unheard(world, socket))


def _unheard(world, socket):
    last_heard = {json.loads(text)["table"]: began for text, began in socket.heard if "talk" not in text}
    for table_id, history in world.history.items():
        end = next((version for version in history if not version.table.live), None)
        listening = end and socket.opened_at < end.at < socket.opened_at + SOCKET_LIFE - LATEST_SIGNAL
        if listening and socket.player_id in end.table.players and last_heard.get(table_id, 0) < end.at:
            yield f"their socket never heard that table {table_id} had ended"


def _concerns(table, player_id):
    waiting = filter(None, (*table.awaited.values(), table.asker))
    return player_id in table.players or any(person.id == player_id for person in waiting)
