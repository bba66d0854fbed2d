"""Quick match: a seat among strangers who want the same game with the same options."""

import json
from contextlib import suppress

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
from paizhuo_api.service.moderation.items import kept_apart
from paizhuo_api.service.tables.edits import TableEdit
from paizhuo_api.service.tables.lobby import grant_table, new_table_edit, seat_player, under_club_rules
from paizhuo_api.service.tables.table_items import table_from, table_key
from paizhuo_api.store.interface import Key

MOST_LOBBIES = 12
"""Beyond these, the oldest is left to its players and its invite code."""


class QuickMatch(Input):
    game: str = Field(max_length=64, examples=["wushik"])
    options: GameOptions = {}
    club: ClubId | None = Field(default=None, description="Sit only with this club's members, at its table.")
    within_app: bool = Field(default=False, description="Sit only with users of your own app.")


class MatchLobby(Document):
    """The tables that wait for one game and set of options, among one set of people.

    Another is opened only for a player who can sit at none of them, so players are never split needlessly.
    """

    wish_digest: str
    table_id: str = ""
    """The latest."""
    earlier: list[str] = []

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
        waiting = _still_waiting(ctx, lobby)
        if held := next((edit for edit in waiting if player.id in edit.table.players), None):
            return held
        if edit := _best_for(ctx, player, waiting):
            seat_player(ctx, edit, player)
        else:
            edit = new_table_edit(ctx, player, wish)
            edit.table.quick_match = True
            waiting.append(edit)
        *lobby.earlier, lobby.table_id = (each.table.id for each in waiting[-MOST_LOBBIES:])
        lobby.expires_at = edit.now + LOBBY_LIFE
        # With every seat, or two requests of one player could each choose a different table.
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


def _still_waiting(ctx: Context, lobby: MatchLobby) -> list[TableEdit]:
    """Oldest first."""
    edits = []
    for table_id in filter(None, [*lobby.earlier, lobby.table_id]):
        with suppress(Unreadable):
            if item := ctx.store.get(table_key(table_id)):
                edits.append(TableEdit(ctx, table_from(item), item))
    return [edit for edit in edits if edit.table.status == "waiting" and not is_due(edit.table, edit.now)]


def _best_for(ctx: Context, player: Player, waiting: list[TableEdit]) -> TableEdit | None:
    """Of those that no block or removal closes to the player, the fullest, and then the oldest."""
    apart = kept_apart(ctx, player.id, {other for edit in waiting for other in edit.table.players})
    open_to_them = (
        edit
        for edit in waiting
        if apart.isdisjoint(edit.table.players) and player.id not in edit.table.removed
    )
    return max(open_to_them, key=lambda edit: len(edit.table.taken), default=None)
