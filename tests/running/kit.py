"""A table whose players propose and vote."""

from paizhuo.times import HOUR
from tests.notify.kit import told
from tests.support.client import next_to_act, play_hint, seated

HOURLY = {"turn_seconds": HOUR}


class Party:
    def __init__(self, api, people=4, game="wushik", **table):
        self.api = api
        table = {"bots": 4 - people, "clock": HOURLY, **table}
        self.path, self.players = seated(api, people, game, **table)
        self.code = self.view()["code"]

    def view(self, seat=0):
        return self.players[seat].get(self.path)

    @property
    def due(self):
        return self.players.index(next_to_act(self.path, self.players))

    def propose(self, proposer, kind, **terms):
        return self.players[proposer].post(f"{self.path}/proposals", {"type": kind, **terms})

    def refused(self, who, route, **body):
        who = self.players[who] if isinstance(who, int) else who
        return who.refusal("POST", f"{self.path}/{route}", body)

    def vote(self, seat, agree=True):
        view = self.view(seat)
        proposal = view["proposal"] or view["last_proposal"]
        return self.players[seat].post(f"{self.path}/votes", {"proposal": proposal["id"], "agree": agree})

    def all_agree(self, view):
        while view["proposal"]:
            view = self.vote(view["proposal"]["waiting_for"][0])
        assert view["last_proposal"]["outcome"] == "passed"
        return view

    def agree_to(self, kind, **terms):
        return self.all_agree(self.propose(0, kind, **terms))

    def ask(self, asker, **terms):
        return asker.post(f"{self.path}/proposals", {"type": "substitute", "code": self.code, **terms})

    def seat(self, asker, **terms):
        self.all_agree(self.ask(asker, **terms))
        view = asker.get(self.path)
        self.players += [None] * (view["seat"] + 1 - len(self.players))
        self.players[view["seat"]] = asker
        return view

    def go_absent(self, seat, wait):
        """The others play, and the seat misses deadlines."""
        others = [each for each in self.players if each is not self.players[seat]]
        while not self.view(seat)["autoplay"]:
            due = next_to_act(self.path, others)
            play_hint(due, self.path) if due else wait(HOUR)


def told_of(ctx, *kinds):
    """By player, the notices of these kinds since the last call."""
    found = {}
    for player_id, notice in told(ctx):
        if notice["type"] in kinds:
            found.setdefault(player_id, []).append(notice)
    return found


def inbox(player):
    return player.get("/v1/me/tables")


def ids(*players):
    return {player.id for player in players}
