"""`new`, `join`, `bots` and `leave`."""

from paizhuo.notation.phrases import phrase, spaced
from paizhuo.refusal import NotNow
from paizhuo.table import seating
from paizhuo.table.model import Chat, Table
from paizhuo.table.votes.substitutes import seats_open_to
from paizhuo.text import Text
from paizhuo.times import HOUR
from paizhuo_api.chat.commands.help import which_game
from paizhuo_api.chat.commands.looking import show_table
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.commands.which_table import choose, is_named
from paizhuo_api.chat.reading.level_words import LEVEL, read_level
from paizhuo_api.chat.reading.new_table import read_table
from paizhuo_api.chat.rooms import club_for_room, put_in_room
from paizhuo_api.chat.wording.names import called
from paizhuo_api.chat.wording.sides import pairing_up
from paizhuo_api.service.accounts.apps import app_caller
from paizhuo_api.service.clubs.admission import with_house_rules
from paizhuo_api.service.clubs.club_items import HouseRules
from paizhuo_api.service.tables.access import own_seat
from paizhuo_api.service.tables.invites import table_id_for
from paizhuo_api.service.tables.lobby import new_table_edit, read_invite, seat_bots, seat_player

FRESH_FOR = HOUR
"""A lobby older than this is passed over for a newer one, so that a dead one is in nobody's way."""

_NO_LOBBY = Text(
    "No table here has a free seat. Type “new” to open one, or “join” and an invite code.",
    "这里没有等人的牌桌。发送“开桌”可以开一桌，或者发送“加入”和邀请码。",
)
_SUBSTITUTE = Text("substitute", "替补")
_AS_A_SUBSTITUTE = Text(
    "Play has started. To ask for a bot’s seat, type “{command}”.",
    "已经开局了。想接手机器人的座位，请发送“{command}”。",
)


def new(speaker: Speaker) -> Effect:
    ctx, command = speaker.ctx, speaker.command
    if command.game_id is None:
        raise which_game(command)
    club = speaker.club
    rules = club.rules_for(command.game_id) if club else HouseRules()
    asked = with_house_rules(read_table(command.game_id, command.rest, rules.options), rules)
    if speaker.room:
        club = club or club_for_room(ctx, speaker.app_id, speaker.room, speaker.player)
        asked = asked.model_copy(update={"club": club.id})
    edit = new_table_edit(ctx, speaker.player, asked)
    put_in_room(ctx, edit, Chat(app_id=speaker.app_id, room=speaker.room, lang=speaker.lang))
    return speaker.tell(None, edit)


def join(speaker: Speaker) -> Effect:
    code = speaker.command.rest
    before, edit = speaker.open(invited_to(speaker, code) if code else _lobby_here(speaker).id)
    if speaker.id in before.players:
        return seen_elsewhere(speaker, show_table(speaker, before), before)
    if seats_open_to(before, speaker.id):
        raise NotNow("table_full", *phrase(*_AS_A_SUBSTITUTE, command=spaced([_SUBSTITUTE, code or None])))
    seat_player(speaker.ctx, edit, speaker.player)
    if (seat := edit.table.players[speaker.id]) not in before.awaited:
        chat = edit.table.chat = edit.table.chat or Chat()
        chat.any_seat = {**chat.any_seat, speaker.id: seat}
    return seen_elsewhere(speaker, speaker.tell(before, edit), edit.table)


def bots(speaker: Speaker) -> Effect:
    rest = speaker.command.rest
    table = choose(
        speaker.command._replace(rest=LEVEL.sub("", rest).strip()),
        speaker.own_tables_here,
        lambda table: table.status == "waiting",
        lambda table: table.host == table.players[speaker.id],
        lambda table: is_fresh(speaker, table),
    )
    before, edit = speaker.open(table.id)
    if before.status == "playing":
        return Effect([speaker.here(Text("Every seat is taken already.", "这桌已经坐满了。"), before)])
    if move := pairing_up(before):
        seating.swap(edit.table, *move)
    seat_bots(speaker.ctx, edit, own_seat(edit.table, speaker.id), read_level(rest))
    return speaker.tell(before, edit)


def leave(speaker: Speaker) -> Effect:
    before, edit = speaker.open(choose(speaker.command, speaker.own_tables_here).id)
    seating.leave(edit.table, own_seat(before, speaker.id), edit.now)
    return speaker.tell(before, edit)


def invited_to(speaker: Speaker, typed: str) -> str:
    code = typed[:64]
    # Looking at the invite first is what counts a wrong guess against the player.
    read_invite(speaker.ctx, app_caller(speaker.app_id, speaker.incoming.user.id), code)
    return table_id_for(speaker.ctx, code)


def _lobby_here(speaker: Speaker) -> Table:
    command = speaker.command
    named = [table for table in speaker.room_tables if command.pin and is_named(command, table)]
    lobbies = [table for table in speaker.room_tables if table.status == "waiting"]
    return choose(
        command,
        named or lobbies or [table for table in speaker.room_tables if seats_open_to(table, speaker.id)][:1],
        lambda table: is_fresh(speaker, table),
        lambda table: speaker.id not in table.players,
        if_none=_NO_LOBBY,
    )


def is_fresh(speaker: Speaker, table: Table) -> bool:
    return speaker.ctx.now() - table.created_at < FRESH_FOR


def seen_elsewhere(speaker: Speaker, effect: Effect, table: Table) -> Effect:
    """A room that is not the table's own hears that the player has a seat, and nothing of the table."""
    if speaker.room is None or speaker.is_home_of(table):
        return effect
    seated = phrase(
        "{who} has a seat, and will hear the rest in private.",
        "{who} 已入座，之后的消息会私聊发送。",
        who=called(speaker.player.name),
    )
    return effect._replace(notes=[speaker.here(seated, table), *effect.notes])
