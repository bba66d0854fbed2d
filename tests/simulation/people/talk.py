"""Talk at a table, by those who sit there and by some who do not."""

from paizhuo_api.service.talk.phrases import PHRASES
from tests.simulation.people.routes import HEAR, HEAR_VOICE, SAY, SAY_ALOUD, TUNE
from tests.talk.kit import RECORDING

TALKS = 0.3
TURNS = 8
MARK = "talk-"
"""Starts every text, so that an audit knows one wherever it turns up."""
_PADDING = b"\xec\x88"
"""An element of WebM that holds any eight bytes."""


def maybe_talk(player, table_id, room=None):
    if player.world.chance(TALKS):
        player.world.scheduler.start(_Talker(player, table_id, room).run)


class _Talker:
    """It carries on after its player has left or been deleted, as a page that was left open would."""

    def __init__(self, player, table_id, room):
        self.player, self.world, self.table_id, self.room = player, player.world, table_id, room
        self.cursor = 0

    def run(self):
        rng = self.world.rng
        if self.world.tables[self.table_id].quick_match and self.world.chance(0.8):
            self.ask(TUNE, {"agreed": True})
        for _ in range(TURNS):
            self.world.sleep(rng.uniform(0, rng.choice((0.05, 0.05, 30))))
            rng.choice((self.say, self.say, self.say, self.say_aloud, self.listen, self.listen, self.tune))()
        self.listen()

    def ask(self, route, body=None, **more):
        return self.player.ask(route, self.table_id, body, **more)

    def say(self):
        rng = self.world.rng
        text = MARK + rng.randbytes(6).hex()
        if self.room:
            self.player.say(f"say {text}")
        else:
            body = {"phrase": rng.choice([*PHRASES])} if self.world.chance(0.4) else {"text": text}
            self.ask(SAY, body, headers=self.world.idempotency_key())

    def say_aloud(self):
        note = RECORDING + _PADDING + self.world.rng.randbytes(8)
        self.ask(SAY_ALOUD, note, headers=self.world.idempotency_key())

    def listen(self):
        page = self.ask(HEAR, after=self.cursor if self.world.chance(0.8) else 0)
        if page.succeeded:
            self.cursor = page.answer["cursor"]
        notes = [each["seq"] for each in page.answer.get("messages", ()) if each["voice"]]
        seq = self.world.rng.choice([*notes, self.cursor + 1])
        self.player.ask(HEAR_VOICE, path={"table_id": self.table_id, "seq": str(seq)})

    def tune(self):
        rng = self.world.rng
        other = rng.choice([*self.world.tables[self.table_id].players, self.player.id])
        self.ask(TUNE, rng.choice(({"read": self.cursor}, {"mute": other}, {"unmute": other})))
