"""Quick match: a seat among strangers who want the same game with the same options."""

import json

from pydantic import Field

from paizhuo.games import load_game
from paizhuo.placeholders import GameOptions
from paizhuo.reading import Input
from paizhuo.refusal import NotYours
from paizhuo.table.seating import NewTable
from paizhuo.table.timeouts import LOBBY_LIFE, is_due
from paizhuo.table.views import TableView
from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.accounts.players import Player
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.errors import Unreadable
from paizhuo_api.service.ids import digest
from paizhuo_api.service.tables.drafts import Draft
from paizhuo_api.service.tables.lobby import grant_table, new_draft, seat_player
from paizhuo_api.service.tables.table_items import table_from, table_key
from paizhuo_api.store.interface import Key


class QuickMatch(Input):
    game: str = Field(max_length=64, examples=["wushik"])
    options: GameOptions = {}


class MatchLobby(Document):
    """The latest table opened for one game and set of options.

    It is replaced only once that table has stopped waiting, so there are never two to split the players.
    """

    wish_digest: str
    table_id: str = ""

    @property
    def key(self) -> Key:
        return Key(f"match#{self.wish_digest}", "match")


def quick_match(ctx: Context, caller: Caller, asked: QuickMatch, key: str | None = None) -> TableView:
    if not ctx.settings.quick_match:
        raise NotYours(
            "quick_match_off",
            "Quick match is turned off here. Open a table and share its invite code.",
            "这里没有开放快速匹配，请自己开桌，再把邀请码发给朋友。",
        )
    game = load_game(asked.game)
    options = game.read_options(asked.options).stored()
    wish_digest = digest(json.dumps([game.id, options], sort_keys=True))

    def seat(player: Player) -> Draft:
        unopened = MatchLobby(wish_digest=wish_digest)
        lobby = MatchLobby.find(ctx, unopened.key) or unopened
        if draft := _still_waiting(ctx, lobby):
            seat_player(ctx, draft, player)
            return draft
        draft = new_draft(ctx, player, NewTable(game=game.id, options=asked.options))
        draft.table.quick_match = True
        lobby.table_id, lobby.expires_at = draft.table.id, draft.now + LOBBY_LIFE
        draft.also.append(lobby.put())
        return draft

    return grant_table(ctx, caller, asked, key, seat, "QuickMatches")


def _still_waiting(ctx: Context, lobby: MatchLobby) -> Draft | None:
    item = ctx.store.get(table_key(lobby.table_id)) if lobby.table_id else None
    if item is None:
        return None
    try:
        draft = Draft(ctx, table_from(item), item)
    except Unreadable:
        return None
    return draft if draft.table.status == "waiting" and not is_due(draft.table, draft.now) else None
