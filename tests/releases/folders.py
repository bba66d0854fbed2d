"""A release's folder. The stores are filled from it directly, by none of today's code for writing to them."""

import json
import sqlite3
import tomllib
from base64 import b64decode, b64encode
from contextlib import closing
from functools import cached_property
from pathlib import Path

from paizhuo_api.store.dynamodb import item_from
from tests.support.client import Client
from tests.support.template import ROOT, TABLE_NAME

HERE = Path(__file__).parent
DATABASE = "paizhuo.sqlite3"
_BATCH_SIZE = 25


class Release:
    def __init__(self, version):
        self.version, self.folder = version, HERE / version
        self.backup = self.folder / "backup.gz"

    def __repr__(self):
        return self.version

    def lines(self, name):
        return [json.loads(line) for line in (self.folder / f"{name}.jsonl").read_bytes().splitlines()]

    def write_lines(self, name, values):
        lines = (json.dumps(value, ensure_ascii=False, separators=(",", ":")) + "\n" for value in values)
        self.write(f"{name}.jsonl", "".join(lines))

    def write(self, file, text):
        self.folder.mkdir(exist_ok=True)
        (self.folder / file).write_text(text, encoding="utf-8", newline="\n")

    @cached_property
    def clients(self):
        return json.loads((self.folder / "clients.json").read_bytes())

    def client(self, who):
        return Client(headers=self.clients["headers"][who])

    @cached_property
    def rows(self):
        return [_row(line) for line in self.lines("items")]

    @cached_property
    def items(self):
        return [item_from(row) for row in self.rows]

    def fill_dynamodb(self, client):
        puts = [{"PutRequest": {"Item": row}} for row in self.rows]
        for start in range(0, len(puts), _BATCH_SIZE):
            client.batch_write_item(RequestItems={TABLE_NAME: puts[start : start + _BATCH_SIZE]})

    def fill_data_folder(self, folder):
        with closing(sqlite3.connect(folder / DATABASE)) as db, db:
            db.executescript("PRAGMA synchronous = OFF;" + (self.folder / "local.sql").read_text("utf-8"))
            columns = [column for _, column, *_ in db.execute("PRAGMA table_info(items)")]
            values = [
                [next(iter(row[c].values())) if c in row else None for c in columns] for row in self.rows
            ]
            db.executemany(f"INSERT INTO items VALUES ({', '.join('?' * len(columns))})", values)


def line_of(row):
    """A DynamoDB row, without its types and with its body as text if it is text."""
    line = {name: int(value["N"]) if "N" in value else value.get("S") for name, value in row.items()}
    del line["body"]
    try:
        return line | {"body": row["body"]["B"].decode()}
    except UnicodeDecodeError:
        return line | {"body_base64": b64encode(row["body"]["B"]).decode()}


def _row(line):
    body = line.pop("body").encode() if "body" in line else b64decode(line.pop("body_base64"))
    typed = {name: {"N" if isinstance(value, int) else "S": str(value)} for name, value in line.items()}
    return typed | {"body": {"B": body}}


def differences(then, now, at="answer"):
    """Where `now` has lost or changed something. A field that is new is no difference."""
    if isinstance(then, dict) and isinstance(now, dict):
        lost = [f"{at}.{key} has gone" for key in then if key not in now]
        return lost + [
            d for key in then if key in now for d in differences(then[key], now[key], f"{at}.{key}")
        ]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [d for n, old in enumerate(then) for d in differences(old, now[n], f"{at}[{n}]")]
    return [] if (type(then), then) == (type(now), now) else [f"{at} was {then!r} and is {now!r}"]


CURRENT = Release(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"])
RELEASES = [Release(folder.name) for folder in sorted(HERE.glob("[0-9]*"))]
