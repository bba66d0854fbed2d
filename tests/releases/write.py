"""`python -m tests.releases.write`: writes the folder of the version in pyproject.toml. See README.md."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from paizhuo_api.local.backup import back_up
from paizhuo_api.local.stores import open_sqlite
from paizhuo_api.store.dynamodb import row_from
from paizhuo_api.store.interface import Key
from paizhuo_api.telemetry import logger
from tests.releases.fields import list_new_fields
from tests.releases.folders import CURRENT, DATABASE, HERE, line_of
from tests.releases.scenes import ENVIRONMENT, SCENES
from tests.releases.studio import Studio, seeded


def write(release, data):
    with seeded(), closing(open_sqlite(data)) as store:
        studio = Studio(store, rate_limits=True)
        for scene in SCENES:
            scene(studio)
        tables = {name: {"id": id_, "people": studio.people_at(name)} for name, id_ in studio.tables.items()}
        clients = {"now": studio.ctx.now(), "headers": studio.headers, "tables": tables}
        with closing(sqlite3.connect(data / DATABASE)) as db:
            keys = db.execute("SELECT pk, sk FROM items ORDER BY pk, sk").fetchall()
            items, sql = store.get_many([Key(*key) for key in keys]), _without_items(db)
        release.folder.mkdir(exist_ok=True)
        back_up(store, release.backup, studio.ctx.now())
        answers, records = list(studio.answers()), list(_records(studio))
    release.write("clients.json", json.dumps(clients, ensure_ascii=False, indent=1) + "\n")
    release.write("local.sql", sql)
    release.write_lines("items", [line_of(row_from(item)) for item in items])
    release.write_lines("answers", answers)
    release.write_lines("records", records)


def _without_items(db):
    statements = [each for each in db.iterdump() if not each.startswith('INSERT INTO "items"')]
    (layout,) = db.execute("PRAGMA user_version").fetchone()
    return "\n".join([f"PRAGMA user_version = {layout};", *statements, ""])


def _records(studio):
    for name in studio.tables:
        for who in studio.people_at(name)[:1]:
            if (record := studio.send(who, "GET", f"{studio.path(name)}/record"))["deals"]:
                yield record


if __name__ == "__main__":
    if subprocess.check_output(["git", "ls-files", CURRENT.folder], cwd=HERE):
        sys.exit(f"{CURRENT} is released, so its folder is final. Raise the version in pyproject.toml.")
    os.environ.update(ENVIRONMENT, POWERTOOLS_METRICS_DISABLED="true")
    logger.setLevel("WARNING")
    with TemporaryDirectory() as data:
        write(CURRENT, Path(data))
    list_new_fields()
    size = sum(file.stat().st_size for file in CURRENT.folder.iterdir())
    print(f"Wrote {len(CURRENT.items)} items to {CURRENT.folder}, {size // 1000} KB in all.")
