"""A challenge to try things on, with the stream and the experts' worker run in turn with the requests."""

from paizhuo.games import load_bot
from paizhuo.table.deals import end_table
from paizhuo_api.notify.jobs import ExpertsTurn
from paizhuo_api.notify.workers import attempt
from paizhuo_api.service.challenges.items import Entry, entry_key
from paizhuo_api.service.tables.edits import change_table, load_table
from paizhuo_api.service.tables.sweep import sweep
from tests.notify.kit import take_deliveries


def work(ctx):
    """Lets the experts think until none is due, and returns the other jobs."""
    others = []
    while jobs := take_deliveries(ctx):
        for job in jobs:
            attempt(ctx, job) if isinstance(job, ExpertsTurn) else others.append(job)
    return others


def sweep_all(ctx):
    sweep(ctx, lambda: True)


def as_the_bot(table, seat):
    return load_bot(table.game_id)(table.sight(seat))


def carelessly(table, seat):
    return table.game.any_action(table.sight(seat))


def end_by(ctx, table_id, margin):
    """Ends a Wushik entry with this margin for the player's side, and no play."""

    def end(edit):
        team = edit.table.challenge.seat % 2
        edit.table.last_result = {"winning_team": team, "margin": margin}
        end_table(edit.table, {"winners": [team, team + 2], "scores": [0] * 4}, edit.now)

    change_table(ctx, table_id, end)


def events(player, table):
    told = player.get(f"/v1/tables/{table['id']}/events")["events"]
    return [{key: value for key, value in each.items() if key not in ("at", "for_you")} for each in told]


class Counted:
    def __init__(self, store):
        self._store, self.calls = store, 0

    def __getattr__(self, name):
        self.calls += 1
        return getattr(self._store, name)


class Challenge:
    def __init__(self, ctx, host, game="wushik", **fields):
        self.ctx, self.host = ctx, host
        self.made = host.post("/v1/challenges", {"game": game, **fields})
        self.id, self.code, self.path = (
            self.made["id"],
            self.made["code"],
            f"/v1/challenges/{self.made['id']}",
        )

    def enter(self, player):
        return player.post("/v1/challenges/join", {"code": self.code})

    def move(self, player, table_id, choose=as_the_bot):
        """Says whether there was a move to make."""
        table = load_table(self.ctx, table_id)
        seat = table.challenge.seat
        if table.taken[seat].question:
            answer = {"decision": str(table.taken[seat].asked), "action": choose(table, seat)}
            player.post(f"/v1/tables/{table_id}/actions", answer)
        return table.taken[seat].question is not None

    def play(self, player, choose=as_the_bot, *, hurried=False):
        """With `hurried`, the player answers a round before the experts do. Returns the finished table."""
        table_id = self.enter(player)["id"]
        while load_table(self.ctx, table_id).live:
            if not (hurried and self.move(player, table_id, choose)):
                work(self.ctx)
                self.move(player, table_id, choose)
        return player.get(f"/v1/tables/{table_id}")

    def score(self, player, margin):
        end_by(self.ctx, self.enter(player)["id"], margin)

    def rows(self, viewer, *columns):
        return [tuple(row[each] for each in columns) for row in viewer.get(self.path)["entries"]]

    def par_table(self):
        return load_table(self.ctx, Entry.find(self.ctx, entry_key(self.id, 0)).table_id)
