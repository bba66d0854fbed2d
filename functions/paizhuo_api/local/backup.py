"""`paizhuo backup`: copies a store that is in use into one file."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from tempfile import mkstemp
from typing import IO

from paizhuo_api.local.backup_file import BackupWriter, Tail, head_of
from paizhuo_api.local.failure import Failure
from paizhuo_api.local.operating import opened
from paizhuo_api.store.interface import Scannable
from paizhuo_api.store.sqlite import SqliteStore

MOST_SCANS = 4
NOT_OF_ONE_MOMENT = (
    "The table kept changing while it was read. Each item is whole, but what was changed together meanwhile "
    "may be in the backup only in part. docs/backups.md says how to get an exact one."
)


def run(arguments: Namespace) -> int:
    path: Path = arguments.file
    _check_replaceable(path)
    with opened(arguments) as (ctx, store, where):
        tail = back_up(store, path, ctx.now())
    print(f"Copied {tail.items:,} items from {where} to {path}. It holds every hand, so keep it private.")
    if not tail.consistent:
        print(NOT_OF_ONE_MOMENT, file=sys.stderr)
    return 0


def back_up(store: Scannable, path: Path, now: int) -> Tail:
    """DynamoDB has no snapshot. But if two scans running find the same, the table held that between them."""
    earlier = None
    with _replacing(path) as file:
        for _ in range(MOST_SCANS):
            file.seek(0)
            file.truncate()
            with BackupWriter(file, now) as writer:
                fingerprint = 0
                for item in store.scan():
                    writer.add(item)
                    fingerprint += int.from_bytes(sha256(repr(item).encode()).digest())
                tail = writer.end(consistent=isinstance(store, SqliteStore) or fingerprint == earlier)
            if tail.consistent:
                break
            earlier = fingerprint
    return tail


def _check_replaceable(path: Path) -> None:
    if path.exists() and not (path.is_file() and path.stat().st_size == 0):
        try:
            head_of(path)
        except Failure as failure:
            raise Failure(f"{failure} So it is not replaced: name another file.") from None


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read the new file, and the old one stays until the new is whole and on disk."""
    try:
        descriptor, name = mkstemp(dir=path.parent, prefix=f".{path.name}.")
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
                file.flush()
                os.fsync(file)
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise Failure(f"Cannot write {path}: {error.strerror}.") from None
