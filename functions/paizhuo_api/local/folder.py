"""The folder that `--data` names. It holds every hand, and one server at a time may have it."""

import errno
import json
import os
import sqlite3
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from paizhuo_api.local.failure import Failure
from paizhuo_api.settings import Settings

DEFAULT_FOLDER = Path(".paizhuo")
SQLITE_FILE = "paizhuo.sqlite3"
OUTBOX_FILE = "outbox.sqlite3"
"""Only beside a DynamoDB."""

_LOCK_FILE = "server.lock"
_NOTE_FILE = "server.json"
_NOTE_FORMAT = 1
_NOTED_SETTINGS = "table_name", "retention_days", "public_url"


class Folder:
    """Entering takes the folder, until the process leaves or dies."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def __enter__(self) -> Self:
        # SQLite's own lock works on every system. Nothing is ever written under it.
        self._lock = sqlite3.connect(private_file(self._path, _LOCK_FILE), timeout=1, isolation_level=None)
        try:
            self._lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            self._lock.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            note = _note_in(self._path)
            which = f" The last to start there was process {note['pid']}, on {note['url']}." if note else ""
            raise Failure(
                f"Another server is using {self._path}.{which} Stop it, or name another folder with --data."
            ) from None
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.close()

    def note(self, url: str, settings: Settings, dynamodb: str | None) -> None:
        """Tells the operator's commands how this server is set. A full disk is no reason not to start."""
        noted = {f"PAIZHUO_{name.upper()}": str(getattr(settings, name)) for name in _NOTED_SETTINGS}
        note = {"format": _NOTE_FORMAT, "pid": os.getpid(), "url": url, "settings": noted}
        self._write_note(note | {"dynamodb": dynamodb})

    def note_dynamodb(self, dynamodb: str | None) -> None:
        """After a restore, which may have moved the tables to a DynamoDB or back."""
        if note := _note_in(self._path):
            self._write_note(note | {"dynamodb": dynamodb})

    def _write_note(self, note: dict[str, Any]) -> None:
        with suppress(OSError):
            private_file(self._path, _NOTE_FILE).write_text(json.dumps(note) + "\n", encoding="utf-8")

    def close_to_others(self) -> None:
        """For files that an earlier release made, or that were copied here."""
        for name in SQLITE_FILE, OUTBOX_FILE:
            for file in self._path.glob(f"{name}*"):
                file.chmod(0o600)

    @property
    def last_time(self) -> float:
        """The latest that a server here has seen the clock show. It is the lock file's own time."""
        return (self._path / _LOCK_FILE).stat().st_mtime

    @last_time.setter
    def last_time(self, now: float) -> None:
        os.utime(self._path / _LOCK_FILE, (now, now))


def private_file(folder: Path, name: str) -> Path:
    """Made, if need be, for the folder's owner alone. SQLite makes a database's other files alike."""
    if folder.is_file():
        raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), str(folder))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = folder / name
    with suppress(FileExistsError):
        file.touch(mode=0o600, exist_ok=False)
        if sys.platform != "win32" and os.geteuid() == 0:  # Or a restore by root would lock the server out.
            owner = folder.stat()
            with suppress(PermissionError):
                os.lchown(file, owner.st_uid, owner.st_gid)
    if not os.access(file, os.R_OK):  # SQLite would not say why.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(file))
    return file


def noted_settings(folder: Path) -> dict[str, str]:
    """The variables with which a server last ran there."""
    return dict(_note_in(folder).get("settings", {}))


def noted_dynamodb(folder: Path) -> str | None:
    """Where its tables now are, if not in its SQLite file."""
    return _note_in(folder).get("dynamodb")


def _note_in(folder: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError):
        note = json.loads((folder / _NOTE_FILE).read_bytes())
        if isinstance(note, dict) and note.get("format") == _NOTE_FORMAT:
            return note
    return {}
