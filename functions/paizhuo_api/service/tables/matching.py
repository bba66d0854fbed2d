"""Quick match: a seat among strangers who want the same game with the same options."""

import json

from pydantic import Field

from paizhuo.games import load_game
from paizhuo.placeholders import GameOptions
from paizhuo.reading import Input
from paizhuo.refusal import NotYours, Refusal
from paizhuo.table.seating import ClubId, NewTable
from paizhuo.table.timeouts import LOBBY_LIFE, is_due
from paizhuo.table.views import TableView
from paizhuo_api.service.accounts.app_items import App, app_key, app_partition
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.accounts.players import Player
from paizhuo_api.service.clubs import club_partition
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.errors import Unreadable
from paizhuo_api.service.ids import digest
from paizhuo_api.service.tables.edits import TableEdit
from paizhuo_api.service.tables.lobby import grant_table, new_table_edit, seat_player, under_club_rules
from paizhuo_api.service.tables.table_items import table_from, table_key
from paizhuo_api.store.interface import Key


class QuickMatch(Input):
    game: str = Field(max_length=64, examples=["wushik"])
    options: GameOptions = {}
    club: ClubId | None = Field(default=None, description="Sit only with this club's members, at its table.")
    within_app: bool = Field(default=False, description="Sit only with users of your own app.")


class MatchLobby(Document):
    """The latest table opened for one game and set of options, among one set of people.

    It is replaced only once that table has stopped waiting, so there are never two to split the players.
    """

    wish_digest: str
    table_id: str = ""

    @property
    def key(self) -> Key:
        return Key(f"match#{self.wish_digest}", "match")


def quick_match(ctx: Context, caller: Caller, asked: QuickMatch, key: str | None = None) -> TableView:
    if not (ctx.settings.quick_match or asked.club):
        raise NotYours(
            "quick_match_off",
            "Quick match is turned off here. Open a table and share its invite code.",
            "这里没有开放快速匹配，请自己开桌，再把邀请码发给朋友。",
        )
    game = load_game(asked.game)
    circle = _circle(ctx, caller, asked)

    def seat(player: Player) -> TableEdit:
        wish = under_club_rules(
            ctx, player.id, NewTable(game=game.id, options=asked.options, club=asked.club)
        )
        options = game.read_options(wish.options).stored()
        unopened = MatchLobby(wish_digest=digest(json.dumps([game.id, options, *circle], sort_keys=True)))
        lobby = MatchLobby.find(ctx, unopened.key) or unopened
        if edit := _still_waiting(ctx, lobby):
            seat_player(ctx, edit, player)
            return edit
        edit = new_table_edit(ctx, player, wish)
        edit.table.quick_match = True
        lobby.table_id, lobby.expires_at = edit.table.id, edit.now + LOBBY_LIFE
        edit.also.append(lobby.put())
        return edit

    return grant_table(ctx, caller, asked, key, seat, "QuickMatches")


def _circle(ctx: Context, caller: Caller, asked: QuickMatch) -> list[str]:
    """What all who may share the table have in common. With nothing, it is for anyone."""
    circle = [club_partition(asked.club)] if asked.club else []
    if caller.app_id is None:
        if asked.within_app:
            raise Refusal(
                "no_app",
                "You are no app's user, so leave out `within_app`.",
                "你不是任何应用的用户，请去掉 `within_app`。",
            )
        return circle
    app = App.find(ctx, app_key(caller.app_id))
    is_kept_in = asked.within_app or (app is not None and app.match_within_app)
    return [*circle, app_partition(caller.app_id)] if is_kept_in else circle


def _still_waiting(ctx: Context, lobby: MatchLobby) -> TableEdit | None:
    item = ctx.store.get(table_key(lobby.table_id)) if lobby.table_id else None
    if item is None:
        return None
    try:
        edit = TableEdit(ctx, table_from(item), item)
    except Unreadable:
        return None
    return edit if edit.table.status == "waiting" and not is_due(edit.table, edit.now) else None
