"""What `paizhuo admin` prints. Of a table it says only what a spectator could know.

Whatever a user typed is printed with `!r`, which escapes all that could steer a terminal or forge a line.
"""

from collections.abc import Iterator, Mapping

from paizhuo.games import GAME_IDS
from paizhuo.table.model import Seat, Table
from paizhuo.table.views import waiting_for
from paizhuo.times import timestamp
from paizhuo_api.chat.reading.tags import long_tag
from paizhuo_api.service.accounts.app_items import ANY_USER, App, AppUser
from paizhuo_api.service.accounts.players import Player, find_players
from paizhuo_api.service.accounts.recovery import recovery_state
from paizhuo_api.service.clubs.club_items import Club
from paizhuo_api.service.clubs.views import clubs_of
from paizhuo_api.service.context import Context
from paizhuo_api.service.moderation.items import Report, ReportLink, reports_prefix
from paizhuo_api.service.operating.survey import SPANS, Found, Usage
from paizhuo_api.service.tables.memberships import live_memberships
from paizhuo_api.service.tables.table_items import read_tables

_STATUSES = ("waiting", "playing", "finished", "abandoned")
_NOW = {
    "player": "Players",
    "user": "  users of apps",
    "program": "  programs",
    "seated": "  at live tables",
    "suspended": "  suspended",
    "app": "Apps",
    "club": "Clubs",
    "challenge": "Challenges",
    "open report": "Open reports",
    "item": "Stored items",
    "byte": "  bytes",
    "unreadable": "  unreadable",
}
_LATELY = {
    "new player": "New players",
    "new table": "Tables opened",
    "finished table": "Tables finished",
    "new challenge": "Challenges opened",
}


def usage(figures: Usage) -> Iterator[str]:
    def row(label: str, *cells: object) -> str:
        return f"{label:<18}" + "".join(f"{cell:>11}" for cell in cells)

    yield from (row(label, figures.now[kind]) for kind, label in _NOW.items())
    yield ""
    yield row("Tables", *_STATUSES)
    yield from (
        row(f"  {game}", *(figures.tables[game, status] for status in _STATUSES)) for game in GAME_IDS
    )
    yield ""
    yield row("In the last", *(f"{days} days" if days > 1 else "day" for days in SPANS))
    yield from (
        row(label, *(figures.lately[days][kind] for days in SPANS)) for kind, label in _LATELY.items()
    )


def who(named: Player | Club | App) -> str:
    return f"{named.id} {named.name!r}"


def headline(found: Found) -> str:
    if isinstance(found, Table):
        status = "asleep" if found.asleep else found.status
        return f"table {found.id} {long_tag(found)} {found.game_id}, {status}, deal {found.deal.number}"
    notes = [f"since {timestamp(found.created_at)}", "being deleted" * found.deleting]
    if isinstance(found, Player):
        notes += ["a program" * found.bot, "suspended" * bool(found.suspension)]
    return f"{type(found).__name__.lower()} {who(found)}, {', '.join(filter(None, notes))}"


def details(ctx: Context, found: Found) -> Iterator[str]:
    match found:
        case Player():
            return _of_player(ctx, found)
        case Table():
            return _of_table(found)
        case Club():
            return _of_club(ctx, found)
        case App():
            return _of_app(ctx, found)


def report(filed: Report, players: Mapping[str, Player]) -> Iterator[str]:
    closed = f", closed {timestamp(filed.closed_at)}" if filed.closed_at else ""
    yield f"report {filed.id}, {timestamp(filed.created_at)}{closed}"
    player, reporter = players.get(filed.player_id), players.get(filed.reporter_id or "")
    renamed = f", now {player.name!r}" if player and player.name != filed.name else ""
    suspended = ", suspended" if player and player.suspension else ""
    yield f"  of player {filed.player_id} {filed.name!r}{renamed}{suspended}"
    if filed.message:
        yield f"  message {filed.table_id} {filed.message.seq}: {filed.message.text!r}"
    else:
        yield "  for the name" + (f", at table {filed.table_id}" if filed.table_id else "")
    yield f"  by player {who(reporter)}" if reporter else "  by a player who has gone"
    if filed.note:
        yield f"  note: {filed.note!r}"


def _of_player(ctx: Context, player: Player) -> Iterator[str]:
    if player.suspension:
        yield f"suspended {timestamp(player.suspension.since)}: {player.suspension.reason!r}"
    if player.app_id:
        yield f"user {player.app_user!r} of app {player.app_id}"
    yield f"language {player.lang}, time zone {player.time_zone}"
    yield f"recovery code: {recovery_state(ctx, player.id)['created_at'] or 'none'}"
    yield from (
        f"device {token.name or ''!r}, since {timestamp(token.created_at)}" for token in player.tokens
    )
    yield from (f"removed name {name!r}" for name in player.removed_names)
    yield from (f"{game}: won {each['wins']} of {each['tables']}" for game, each in player.totals.items())
    for table_id, table in read_tables(
        ctx, (each.table_id for each in live_memberships(ctx, player.id))
    ).items():
        yield f"at {headline(table)}" if table else f"at table {table_id}, which cannot be read"
    yield from (f"in club {who(club)}" for club in clubs_of(ctx, player.id))
    yield from (
        f"in report {link.report_id}"
        for link in ReportLink.find_all(ctx, player.key.partition, reports_prefix("of"))
    )


def _of_table(table: Table) -> Iterator[str]:
    yield f"opened {timestamp(table.created_at)}" + (", by quick match" if table.quick_match else "")
    if table.paused_until:
        yield f"paused until {timestamp(table.paused_until)}"
    if table.ended_at:
        yield f"ended {timestamp(table.ended_at)}"
    if table.club:
        yield f"in club {table.club}"
    if table.challenge:
        yield f"an entry in challenge {table.challenge.id}"
    for number, seat in enumerate(table.seats):
        notes = [_sitter(seat), "host" * (number == table.host), "to play" * (number in waiting_for(table))]
        yield f"seat {number}: {', '.join(filter(None, notes))}"


def _sitter(seat: Seat | None) -> str:
    if seat is None:
        return "free"
    if seat.person:
        return f"player {seat.person.id} {seat.person.name!r}"
    return f"{seat.level} bot" if seat.bot else "a player who has gone"


def _of_club(ctx: Context, club: Club) -> Iterator[str]:
    yield f"members: {club.size}"
    if club.app_id:
        yield f"room {club.room!r} of app {club.app_id}"
    yield from (f"admin {who(player)}" for player in find_players(ctx, club.admins).values())


def _of_app(ctx: Context, app: App) -> Iterator[str]:
    yield f"users: {sum(1 for _ in AppUser.find_all(ctx, app.key.partition, ANY_USER))}"
    yield from (f"key {key.id}, since {timestamp(key.created_at)}" for key in app.keys)
    yield from (f"suspended {who(player)}" for player in find_players(ctx, app.suspended).values())
