"""The subcommands of `paizhuo admin`. Each is a function of the same name in `admin.py`."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

LONGEST_ARGUMENT = 200


def add_subcommands(admin: ArgumentParser, store_flags: ArgumentParser) -> None:
    deeds = admin.add_subparsers(dest="deed", required=True, metavar="COMMAND")

    def deed(name: str, purpose: str, **words: str) -> ArgumentParser:
        parser = deeds.add_parser(name, parents=[store_flags], help=purpose, description=purpose)
        for word, meaning in words.items():
            parser.add_argument(word, metavar=word.upper(), type=_text, help=meaning)
        return parser

    player, table, report = "a player's id", "a table's id", "a report's id"
    deed("usage", "count players, tables, clubs and apps")
    deed(
        "find",
        "look up a player, table, club or app",
        text="an id, an invite code, a table's #number, part of a name, or an app's id for a user",
    )
    deed("reports", "read the open reports").add_argument(
        "--all", action="store_true", help="closed ones too"
    )
    listen = deed("save-voice", "save the voice note of a report", report=report)
    listen.add_argument("file", metavar="FILE", type=Path, help="a new file")
    deed("close-report", "mark a report as dealt with", report=report)
    suspend = deed("suspend", "shut a player out; bots take their seats", player=player)
    suspend.add_argument("--reason", type=_text, help="kept with the account, and in its player's download")
    deed("reinstate", "end a suspension", player=player)
    deed("remove-name", "replace a name, at ended tables too", id="a player's, a club's or a report's")
    removal = deed("remove-message", "remove a message or voice note", table=table)
    removal.add_argument("seq", metavar="SEQ", type=int, help="its number, as a report gives it")
    deed("close-table", "abandon a live table", table=table)
    deed("let-in", "make a sign-in link for a player who is locked out", player=player)


def _text(typed: str) -> str:
    if not 0 < len(typed.strip()) <= LONGEST_ARGUMENT or typed != typed.encode(errors="replace").decode():
        raise ArgumentTypeError(f"give 1 to {LONGEST_ARGUMENT} characters of UTF-8")
    return typed.strip()
