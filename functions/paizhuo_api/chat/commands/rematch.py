"""`rematch`: whoever types it first opens a table like the last, and the others get their old seats at it."""

from paizhuo.refusal import Refusal
from paizhuo.table.model import Table
from paizhuo.times import DAY
from paizhuo_api.chat.commands.lobby import seen_elsewhere
from paizhuo_api.chat.commands.looking import show_table
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.commands.which_table import is_named
from paizhuo_api.chat.rooms import keep_in_room, types_in
from paizhuo_api.chat.wording.news import News
from paizhuo_api.service.tables.rematch import not_over, rematch_edit

HEEDED_FOR = DAY
"""After that, 再来一局 in a room is likely about some other game."""


def is_chatter(speaker: Speaker) -> bool:
    if not speaker.may_be_chatting:
        return False
    ended = _last_played(speaker)
    return ended is None or speaker.ctx.now() - (ended.ended_at or 0) > HEEDED_FOR


def rematch(speaker: Speaker) -> Effect:
    ended = _last_played(speaker)
    if ended is None and any(is_named(speaker.command, table) for table in speaker.own_tables_here):
        raise not_over()
    if ended is None:
        raise Refusal(
            "no_table",
            "You have finished no game here. Type “new” to open a table.",
            "你在这里还没有打完的牌局，发送“开桌”可以开一桌。",
        )
    before, edit = rematch_edit(speaker.ctx, speaker.id, ended.id, keep_in_room)
    if before and speaker.id in before.players:
        return seen_elsewhere(speaker, show_table(speaker, before), before)
    if before is None and edit.table.chat and speaker.is_home_of(edit.table):
        edit.table.chat.lang = speaker.lang
    told = seen_elsewhere(speaker, speaker.tell(before, edit), edit.table)
    news = News(speaker.ctx, speaker.app_id, before, edit.table)
    in_the_room = [each for each in ended.players if types_in(ended, each, news.room)]
    return told._replace(notes=[*told.notes, *news.invitations(but=in_the_room)])


def _last_played(speaker: Speaker) -> Table | None:
    return next((each for each in speaker.finished_tables_here if is_named(speaker.command, each)), None)
