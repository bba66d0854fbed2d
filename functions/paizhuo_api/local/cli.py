"""The `paizhuo` command. Each subcommand is a module with a `run`, imported only when it is used."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from paizhuo_api.local.admin_flags import add_subcommands
from paizhuo_api.local.failure import Failure


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments, rest = parser.parse_known_args(argv)
    # argparse takes no optional word after a flag, such as a game's option after --lang.
    if arguments.command == "play" and not any(word.startswith("-") for word in rest):
        arguments.options += rest
    elif arguments.command == "register" and not arguments.url and len(rest) == 1 and "://" in rest[0]:
        arguments.url = rest[0]
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    try:
        status: int = import_module(f"paizhuo_api.local.{arguments.command}").run(arguments)
    except Failure as failure:
        print(failure, file=sys.stderr)
        return failure.status
    except (KeyboardInterrupt, BrokenPipeError):
        return 1
    return status


def store_flags() -> ArgumentParser:
    """The parent of each command that works on a store, which `operating.opened` then opens."""
    flags = ArgumentParser(add_help=False)
    flags.add_argument("--data", type=Path, metavar="DIR", help="a server's folder (.paizhuo)")
    elsewhere = flags.add_mutually_exclusive_group()
    elsewhere.add_argument(
        "--dynamodb", metavar="URL", help="the local DynamoDB of the server in that folder"
    )
    elsewhere.add_argument("--stack", metavar="NAME", help="a stack on AWS, with your AWS credentials")
    elsewhere.add_argument("--dynamodb-table", metavar="NAME", help="a table on AWS that has no stack")
    flags.add_argument("--region", help="the region on AWS, if it is not your AWS profile's")
    return flags


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="paizhuo", description="Shengji, Wushik and Lanzhou mahjong, by turns.")
    commands = parser.add_subparsers(dest="command", required=True)
    worded = ArgumentParser(add_help=False)
    worded.add_argument("--lang", choices=("en", "zh"), default="en", help="the language of messages")

    serve = commands.add_parser("serve", help="run the API and the phone page")
    serve.add_argument(
        "--host",
        default="127.0.0.1",
        metavar="ADDRESS",
        help="on any but %(default)s, the defaults are strict",
    )
    serve.add_argument(
        "--behind-proxy", action="store_true", help="strict defaults, and believe a proxy on this machine"
    )
    serve.add_argument(
        "--trust-proxy", action="append", default=[], metavar="NETWORK", help="also believe proxies there"
    )
    serve.add_argument("--port", type=int, default=8000, metavar="N", help="default 8000; 0 takes a free one")
    serve.add_argument("--data", type=Path, metavar="DIR", help="where tables are kept (.paizhuo)")
    serve.add_argument("--dynamodb", metavar="URL", help="keep tables in a local DynamoDB instead")
    serve.add_argument("--rate-limits", action="store_true", help="apply the limits that a deployment has")
    serve.add_argument(
        "--expert-tables", type=int, metavar="N", help="the most tables a day against experts; 0 for none"
    )
    serve.add_argument("--allow-private-webhooks", action="store_true", help="let notices go to loopback")

    backup = commands.add_parser("backup", parents=[store_flags()], help="copy a store, while it is in use")
    backup.add_argument("file", type=Path, metavar="FILE")
    restore = commands.add_parser("restore", parents=[store_flags()], help="fill a store from a backup")
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.add_argument("--force", action="store_true", help="replace all that the store holds")

    play = commands.add_parser("play", help="play in the terminal against bots")
    play.add_argument("game", metavar="GAME", help="a game's id or Chinese name")
    play.add_argument(
        "options",
        nargs="*",
        metavar="OPTION",
        help="as typed in chat, such as `expert`; a wrong one lists them",
    )
    play.add_argument("--lang", choices=("en", "zh"), help="by default, the language of GAME")

    a_bot = "normal, expert, module:function or file.py:function"
    arena = commands.add_parser("arena", help="play two bots on the same deals from both sides")
    arena.add_argument("game", metavar="GAME", help="a game's id")
    arena.add_argument("bot", metavar="BOT", help=a_bot)
    arena.add_argument("rival", metavar="BOT", help="the one that it is measured against")
    arena.add_argument("--options", default="", metavar="TEXT", help="as JSON, or as typed in chat")
    arena.add_argument("--deals", type=int, default=100, metavar="N", help="default 100")
    arena.add_argument("--seed", default="0", help="any text; the same one gives the same deals")
    arena.add_argument("--jobs", type=int, metavar="N", help="how many processes; by default one a core")

    sit = commands.add_parser("sit", help="let a bot of yours take a seat at a server's table")
    sit.add_argument("code", metavar="CODE", help="the table's invite code")
    sit.add_argument("bot", metavar="BOT", help=a_bot)
    sit.add_argument("--url", default="http://127.0.0.1:8000", help="the server (%(default)s)")
    sit.add_argument("--name", help="what a new player is called; by default, after BOT")
    sit.add_argument("--seat", type=int, metavar="N", help="from 0; by default the first that is free")

    commands.add_parser(
        "referee", parents=[worded], help="judge JSON requests, one a line, from standard input"
    )

    register = commands.add_parser("register", help="set a chat platform's webhook and menu")
    register.add_argument("platform", choices=("telegram", "discord", "qq"))
    register.add_argument(
        "url", nargs="?", metavar="URL", help="this server's URL; with no URL or stack, settings are checked"
    )
    register.add_argument("--stack", metavar="NAME", help="take the URL and settings from a stack on AWS")
    register.add_argument("--region", help="the stack's region, if it is not your AWS profile's")

    add_subcommands(commands.add_parser("admin", help="an operator's tools"), store_flags())

    verify = commands.add_parser("verify", parents=[worded], help="check a table's record")
    verify.add_argument("file", metavar="FILE", help="a page of the record, or - for standard input")
    return parser
