"""Recordings, tables of strangers, and the stream's part in talk."""

from pathlib import Path

from paizhuo_api import wiring
from paizhuo_api.notify.fan_out import jobs_for
from paizhuo_api.service.talk.items import TALK_SORT_KEY
from paizhuo_api.store.interface import Put


def recording(name):
    return (Path(__file__).parent / "recordings" / name).read_bytes()


RECORDING = recording("chromium.webm")


class Streamed:
    """A store that does at once what the stream would for talk, and notes every call."""

    def __init__(self, store):
        self._store, self.calls, self.changes = store, [], []

    def __getattr__(self, name):
        def call(*arguments, **more):
            self.calls.append((name, arguments))
            return getattr(self._store, name)(*arguments, **more)

        return call

    def write(self, writes):
        items = [
            each.item for each in writes if isinstance(each, Put) and each.item.key.sort == TALK_SORT_KEY
        ]
        changes = [(self._store.get(item.key), item) for item in items]
        self.calls.append(("write", (writes,)))
        self._store.write(writes)
        self.changes += changes
        for change in changes:
            jobs_for(wiring.context(), *change)


def strangers(api, people=4):
    """The path of a quick match's table, and its players in seat order."""
    players = [api.sign_up(f"Stranger {seat}") for seat in range(people)]
    [table_id] = {player.post("/v1/tables/match", {"game": "wushik"})["id"] for player in players}
    return f"/v1/tables/{table_id}", players


def say(player, path, text):
    return player.post(f"{path}/talk", {"text": text})


def texts(player, path):
    return [message["text"] for message in player.get(f"{path}/talk")["messages"]]


def unread(player, status=""):
    [row] = player.get(f"/v1/me/tables?status={status}")["tables"]
    return row["unread_talk"]


def finish(path, players):
    for player in players:
        player.request("PATCH", f"{path}/orders", {"autoplay": True})
    while players[0].get(path)["status"] == "playing":
        pass
