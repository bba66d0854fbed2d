"""Tells one app's room and users of a change to a table. Replies and the feed both speak through this."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from operator import itemgetter

from paizhuo.game import Json
from paizhuo.notation.phrases import listed, phrase
from paizhuo.table.changes import changes
from paizhuo.table.model import Table
from paizhuo.table.views import waiting_for
from paizhuo.text import Lang, Text
from paizhuo_api.chat.messages import Mention
from paizhuo_api.chat.rooms import Mode, mode_at, own_room, types_in
from paizhuo_api.chat.wording import done_for_you, house_rules, private, public, rounds, votes
from paizhuo_api.chat.wording.names import seat_names
from paizhuo_api.chat.wording.notes import Note
from paizhuo_api.service.accounts.players import Player, player_key
from paizhuo_api.service.context import Context
from paizhuo_api.service.tables.history import events_after

_ON_AUTOPLAY = Text(
    "The bot now plays for you. Type “autoplay off” to take your seat back.",
    "现在由机器人替你出牌，发送“取消托管”可以收回。",
)
_MOVE_TO_WAKE = Text(
    "Your time ran out again. Make your move to carry on.", "你又超时了。出了这一步就能接着打。"
)
_TAKE_OVER_TO_WAKE = Text("Type “autoplay off” to carry on.", "发送“取消托管”就能接着打。")


class News:
    def __init__(self, ctx: Context, app_id: str, before: Table | None, after: Table) -> None:
        self._ctx = ctx
        self._app_id = app_id
        self._before = before
        self._after = after
        self._changes = changes(before, after)
        self.room = own_room(after, app_id)

    @cached_property
    def users(self) -> dict[str, Player]:
        """The app's users at the table, by player id."""
        people = [seat.person for seat in self._after.taken.values() if seat.person]
        keys = [player_key(person.id) for person in people if person.app_id == self._app_id]
        found = {player.id: player for player in map(Player.from_item, self._ctx.store.get_many(keys))}
        return {person.id: found[person.id] for person in people if person.id in found}

    def to_room(self, lang: Lang | None = None) -> Note | None:
        """Nothing here may depend on what is hidden, such as who owes a secret decision."""
        table = self._after
        if not (self.room and table.chat):
            return None
        hears_turns = table.status != "playing" or self._mode != "results"
        late = [seat for seat in waiting_for(table) if self._time_left(seat)]
        hears_turns = hears_turns and not self._is_only_voting
        if lines := [*self._lines(self._room_events), *filter(None, [votes.progress(self._before, table)])]:
            how = votes.HOW_TO_VOTE if self._changes.asked_to_vote else None
            text = public.titled(table, *lines, how, self._standing() if hears_turns else None)
        elif late and hears_turns:
            who = listed(seat_names(table)[seat] for seat in late)
            text = public.titled(table, phrase("Still waiting for {who}.", "还在等 {who}。", who=who))
        else:
            return None
        lang = lang or table.chat.lang
        due = waiting_for(table) if hears_turns and not table.paused_until else []
        mentions = list(self._mentions(lang, {*due, *self._changes.asked_to_vote}))
        choices = [*votes.vote_choices(table), *public.table_choices(table)]
        return Note({"room": self.room}, lang, text, table.id, choices, mentions)

    @property
    def is_kept_from_room(self) -> bool:
        """Whether the room's mode keeps the move that began this change from it, for now or for good."""
        return bool(self._events) and self._events[0] not in self._room_events

    def to_user(self, player: Player, *, echo: bool = False, preface: Text | None = None) -> Note | None:
        """Someone who reads the table's room is told the news only with `echo`.

        When they are due, they are told whatever the room's mode has kept from them.
        """
        table, seat = self._after, self._after.players.get(player.id)
        in_room = types_in(table, player.id, self.room)
        is_told = echo or not in_room
        events = self._events if is_told else []
        if seat is not None and in_room and table.taken[seat].question and self._needs_hand(seat):
            unheard = rounds.unheard(self._mode, table, seat)
            events = sorted(
                {each["seq"]: each for each in (*unheard, *events)}.values(), key=itemgetter("seq")
            )
        news = self._lines(events) if is_told else public.event_lines(self._before, table, events)
        if self._before and not in_room and player.id in self._changes.joined:
            news = [*filter(None, [house_rules.for_newcomer(table)]), *news]
        if echo and (progress := votes.progress(self._before, table)):
            news.append(progress)
        if is_told and seat in self._changes.asked_to_vote:
            news.append(votes.HOW_TO_VOTE)
        elif is_told and self._changes.proposed and table.is_asked_by(player.id):
            news.append(votes.YOU_WILL_HEAR)
        parts = [preface, *news, *(() if seat is None else self._warnings(seat))]
        choices = []
        if seat is not None and (self._needs_hand(seat) or (preface and table.taken[seat].question)):
            parts += [done_for_you.since_your_move(table, seat), private.hand_and_prompt(table, seat)]
            choices = private.prompt_choices(table, seat)
        elif seat is not None and (news or preface) and not self._is_only_voting:
            parts.append(self._standing())
            choices = public.command_choices(table, *self._next_steps(seat))
        if is_told and table.proposal and seat in table.proposal.waiting_for:
            choices = [*votes.vote_choices(table), *choices]
        if not any(parts):
            return None
        text, to = public.titled(table, *parts), player.app_user or ""
        # A room that heard of an undelivered claim prompt would know who can claim.
        fallback = self.room if in_room and (self._changes.new_deal or seat in waiting_for(table)) else None
        return Note({"user": to}, player.lang, text, table.id, choices, fallback_room=fallback)

    def to_outsiders(self, but: str | None = None) -> list[Note]:
        """For the app's users who have been removed, or whose request for a seat has come to nothing."""
        table, changed = self._after, self._changes
        told = dict.fromkeys(changed.removed, votes.REMOVED)
        if changed.closed and changed.asker and changed.asker.id not in table.players:
            told[changed.asker] = next(votes.news(self._before, table, changed))
        texts = {who.id: text for who, text in told.items() if who.app_id == self._app_id and who.id != but}
        players = Player.find_many(self._ctx, [player_key(each) for each in texts]) if texts else []
        return [
            Note({"user": each.app_user or ""}, each.lang, public.titled(table, texts[each.id]), table.id)
            for each in players
        ]

    def invitations(self, but: Collection[str] = ()) -> list[Note]:
        """For the app's users whom a rematch has begun to wait for."""
        table = self._after
        invited = [
            each for each in self._changes.invited if each.app_id == self._app_id and each.id not in but
        ]
        players = map(Player.from_item, self._ctx.store.get_many([player_key(each.id) for each in invited]))
        text, choices = public.invitation(table)
        return (
            [Note({"user": each.app_user or ""}, each.lang, text, table.id, choices) for each in players]
            if invited
            else []
        )

    @cached_property
    def _events(self) -> list[Json]:
        events, cursor = list[Json](), self._changes.after_seq
        while cursor < self._after.cursor:
            events += events_after(self._ctx, self._after, None, cursor)
            cursor = events[-1]["seq"]
        return events

    @cached_property
    def _mode(self) -> Mode:
        return mode_at(self._ctx, self._app_id, self._after)

    @cached_property
    def _room_events(self) -> Sequence[Json]:
        return self._events and rounds.for_room(self._mode, self._before, self._after, self._events)

    def _lines(self, events: Sequence[Json]) -> list[Text]:
        before, after = self._before, self._after
        return [
            *public.seating_news(before, after, self._changes),
            *public.level_news(before, after),
            *votes.news(before, after, self._changes),
            *public.event_lines(before, after, events),
            *public.sleep_news(self._changes),
        ]

    @property
    def _is_only_voting(self) -> bool:
        """Then whoever is due has heard so already, and is not called again."""
        before, after = self._before, self._after
        if before is None or before.proposal == after.proposal:
            return False
        return (before.cursor, before.paused_until, before.asleep) == (
            after.cursor,
            after.paused_until,
            after.asleep,
        )

    def _standing(self) -> Text | None:
        if self._after.status == "waiting":
            return public.lobby(self._after)
        if self._after.status == "finished":
            return None if self._after.challenge else public.PLAY_AGAIN
        return public.whose_turn(self._after)

    def _mentions(self, lang: Lang, seats: Collection[int]) -> Iterator[Mention]:
        table = self._after
        for player in self.users.values():
            if (seat := table.players[player.id]) in seats:
                yield {"id": player.app_user or "", "name": seat_names(table)[seat].say(lang)}

    def _warnings(self, seat: int) -> Iterator[Text]:
        own = self._changes.seats[seat]
        if own.missed:
            yield Text("Your time ran out, so the bot answered for you.", "你超时了，机器人替你走了一步。")
        if own.put_on_autoplay and self._after.live:
            yield _ON_AUTOPLAY
        if own.nudged:
            yield Text("You are nudged: the others are waiting for you.", "有人催你了，大家在等你。")
        if own.plan_dropped:
            yield Text("Your plan did not fit, so it was not played.", "你的预设用不上，没有执行。")
        if own.plan_ended:
            yield Text("Your lasting plan has ended.", "你的连续预设结束了。")
        if self._changes.new_deal and self._after.deal.number == 1 and self._after.taken[seat].orders.easy:
            yield done_for_you.easy_cases(self._after.game_id)
        if self._changes.fell_asleep:
            yield _MOVE_TO_WAKE if self._after.taken[seat].question else _TAKE_OVER_TO_WAKE
        if left := self._time_left(seat):
            yield phrase("You have {span} left to answer.", "你还剩 {span}。", span=public.rough_span(left))

    def _needs_hand(self, seat: int) -> bool:
        """When a person is asked something or reminded of it, and when they are dealt a hand to play."""
        own, changed = self._changes.seats[seat], self._changes
        if own.nudged or (self._after.status == "playing" and seat in changed.joined.values()):
            return True
        if own.asked or own.time_left or (changed.fell_asleep and self._after.taken[seat].question):
            return True
        return changed.new_deal and self._after.live

    def _time_left(self, seat: int) -> int | None:
        own = self._changes.seats.get(seat)
        return own.time_left if own else None

    def _next_steps(self, seat: int) -> list[Text]:
        if self._after.status == "finished":
            return [] if self._after.challenge else [public.REMATCH]
        return [public.BOTS] if self._after.status == "waiting" and seat == self._after.host else []
