"""People in a group chat on a mock platform, with the stream and the queue run after each thing they do."""

from paizhuo.games import load_bot, load_notation
from paizhuo_api.chat.platforms.configuration import APP_IDS
from paizhuo_api.chat.rooms import Room
from paizhuo_api.notify.workers import attempt
from paizhuo_api.service.accounts.apps import app_partition, app_player_id
from tests.chat.platforms.mocks.base import Person
from tests.chat.platforms.mocks.discord import MockDiscord
from tests.chat.platforms.mocks.qq import MockQQ
from tests.chat.platforms.mocks.telegram import MockTelegram
from tests.notify.kit import take_deliveries

MOCKS = {mock.name: mock for mock in (MockTelegram, MockDiscord, MockQQ)}
MEI, BO = Person(4503599627370001, "Mei"), Person(10002, "阿波")


class Group:
    """`say`, `whisper`, `press`, `deliver` and `wait` each give what people were newly shown."""

    def __init__(self, ctx, mock):
        self.ctx, self.mock, self.app_id = ctx, mock, APP_IDS[mock.name]
        self.queue = []
        """Deliveries that were put off, each with the time at which it is due."""

    def say(self, person, text, **more):
        return self.deliver(self.mock.typed(person, text, True, **more))

    def whisper(self, person, text, **more):
        return self.deliver(self.mock.typed(person, text, False, **more))

    def press(self, person, shown, label):
        return self.deliver(self.mock.pressed(person, shown, label))

    def deliver(self, update):
        known = len(self.mock.shown)
        self.mock.deliver(update)
        self.wait(0)
        return self.mock.shown[known:]

    def wait(self, seconds):
        self.ctx.clock.advance(seconds)
        known, now = len(self.mock.shown), self.ctx.now()
        due = [delivery for at, delivery in self.queue if at <= now]
        self.queue = [each for each in self.queue if each[0] > now]
        # Two takes, since a table's change only fills mailboxes, whose own changes call for the deliveries.
        while due := [*due, *take_deliveries(self.ctx), *take_deliveries(self.ctx)]:
            results = [(attempt(self.ctx, delivery).retry_in, delivery) for delivery in due]
            self.queue += [(now + retry_in, each) for retry_in, each in results if retry_in is not None]
            due = []
        return self.mock.shown[known:]

    def start(self, game="wushik", people=(MEI, BO)):
        host, *guests = people
        shown = self.say(host, f"new {game}")
        for guest in guests:
            shown += self.say(guest, "join")
        return shown + self.say(host, "bots")

    @property
    def table(self):
        """The newest in the group."""
        [room] = Room.find_all(self.ctx, app_partition(self.app_id), "room#")
        return room.tables(self.ctx)[0]

    def seat_of(self, table, person):
        return table.players[app_player_id(self.app_id, person.id)]

    def asked(self, lang="en"):
        """Someone who owes a decision, and the bot's answer to it as it is typed."""
        table = self.table
        seats = {self.seat_of(table, person): person for person in self.mock.people.values()}
        seat = next(seat for seat in seats if table.taken[seat].question)
        return seats[seat], load_notation(table.game_id).write_move(
            load_bot(table.game_id)(table.sight(seat))
        ).say(lang)

    def hand(self, table, person):
        view = table.game.view(table.state, self.seat_of(table, person))
        return load_notation(table.game_id).hand(table.game_options, view)


def public(shown):
    return [each for each in shown if each.reader is None]


def private(shown, person):
    return [each for each in shown if each.reader == person.id]


def text_of(shown):
    return "\n".join(each.text for each in shown)
