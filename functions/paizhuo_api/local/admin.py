"""`paizhuo admin`: the operator's tools. Each subcommand is a function that yields lines to print."""

import sys
from argparse import Namespace
from base64 import b64decode
from collections.abc import Callable, Iterator
from io import TextIOWrapper

from paizhuo.refusal import Refusal
from paizhuo.times import HOUR
from paizhuo_api.chat.reading.tags import PIN, Pin
from paizhuo_api.local import admin_wording as wording
from paizhuo_api.local.failure import Failure
from paizhuo_api.local.operating import Opened, opened
from paizhuo_api.service.accounts.links import link_url
from paizhuo_api.service.accounts.players import find_players
from paizhuo_api.service.clubs.club_items import find_club
from paizhuo_api.service.moderation.items import Report, report_key
from paizhuo_api.service.operating import measures, survey
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.service.talk import reading, removal

MOST_LISTED = 50


def run(arguments: Namespace) -> int:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A terminal may lack a name's characters.
    with opened(arguments) as place:
        try:
            for line in _DEEDS[arguments.deed](place, arguments):
                print(line)
        except Refusal as refusal:
            raise Failure(refusal.text.en) from None
    return 0


def usage(place: Opened, _: Namespace) -> Iterator[str]:
    yield from wording.usage(survey.usage(place.ctx, place.store))


def find(place: Opened, arguments: Namespace) -> Iterator[str]:
    tag = PIN.fullmatch("#" + arguments.text.removeprefix("#"))
    found = survey.find(
        place.ctx, place.store, arguments.text, lambda table: bool(tag and Pin(tag[1]).names(table))
    )
    if not found:
        raise Failure(f"No player, table, club or app answers to {arguments.text!r}.")
    yield from map(wording.headline, found[:MOST_LISTED])
    if len(found) == 1:
        yield from (f"  {line}" for line in wording.details(place.ctx, found[0]))
    elif len(found) > MOST_LISTED:
        yield f"There are {len(found) - MOST_LISTED} more. Give more of the name."


def reports(place: Opened, arguments: Namespace) -> Iterator[str]:
    shown = [each for each in survey.reports(place.ctx) if arguments.all or each.closed_at is None]
    players = find_players(
        place.ctx, {who for each in shown for who in (each.player_id, each.reporter_id) if who}
    )
    for report in shown:
        yield from wording.report(report, players)
    if not shown:
        yield "There are no reports." if arguments.all else "No report is open."


def save_voice(place: Opened, arguments: Namespace) -> Iterator[str]:
    message = measures.existing_report(place.ctx, arguments.report).message
    if not (message and message.audio):
        raise Failure("That report has no voice note.")
    try:
        with arguments.file.open("xb") as file:
            file.write(b64decode(message.audio))
    except OSError as error:
        raise Failure(f"Cannot write {arguments.file}: {error.strerror}.") from None
    yield f"Saved as {arguments.file}. It is {message.media_type}."


def close_report(place: Opened, arguments: Namespace) -> Iterator[str]:
    measures.close_report(place.ctx, arguments.report)
    yield "The report is closed."


def suspend(place: Opened, arguments: Namespace) -> Iterator[str]:
    left = measures.suspend(place.ctx, arguments.player, arguments.reason)
    yield wording.headline(measures.existing_player(place.ctx, arguments.player))
    yield from (f"  has left table {table_id}" for table_id in left)


def reinstate(place: Opened, arguments: Namespace) -> Iterator[str]:
    measures.reinstate(place.ctx, arguments.player)
    yield f"{wording.who(measures.existing_player(place.ctx, arguments.player))} can play again."


def remove_name(place: Opened, arguments: Namespace) -> Iterator[str]:
    ctx, named = place.ctx, arguments.id
    if find_club(ctx, named):
        name = measures.remove_club_name(ctx, named).name
    elif report := Report.find(ctx, report_key(named)):
        name = measures.remove_name(ctx, report.player_id, report.name).name
    elif find_players(ctx, [named]):
        name = measures.remove_name(ctx, named).name
    else:
        raise Failure("No player, club or report has that id.")
    yield f"The name is now {name!r}."


def remove_message(place: Opened, arguments: Namespace) -> Iterator[str]:
    if not reading.find_message(place.ctx, arguments.table, arguments.seq):
        raise reading.no_such_message()
    removal.remove_message(place.ctx, arguments.table, arguments.seq)
    yield "The message is removed."


def close_table(place: Opened, arguments: Namespace) -> Iterator[str]:
    measures.close_table(place.ctx, arguments.table)
    yield wording.headline(load_table(place.ctx, arguments.table))


def let_in(place: Opened, arguments: Namespace) -> Iterator[str]:
    player = measures.existing_player(place.ctx, arguments.player)
    if player.suspension:
        raise Failure("That player is suspended. Reinstate them first.")
    code, address = measures.way_back_in(place.ctx, player.id), place.ctx.settings.public_url
    yield link_url(address, code)
    if not address:
        yield "Put the server's address in front of it."
    yield f"It works once, within {measures.WAY_BACK_LIFE // HOUR} hours."
    yield f"Whoever opens it plays as {wording.who(player)}, so be sure who is asking."


_DEEDS: dict[str, Callable[[Opened, Namespace], Iterator[str]]] = {
    each.__name__.replace("_", "-"): each
    for each in (
        *(usage, find, reports, save_voice, close_report, suspend, reinstate),
        *(remove_name, remove_message, close_table, let_in),
    )
}
