"""A backup: gzipped lines of JSON, with a head, a line for each item and a tail. Either store can read it."""

import gzip
import zlib
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import IO, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from paizhuo.times import timestamp
from paizhuo_api.local.failure import Failure
from paizhuo_api.store.interface import Item, Key

FORMAT = 1
"""Of the file. Each item in it also keeps its own."""

_LONGEST_LINE = 16 * 1024 * 1024


class Head(BaseModel):
    """Every later format begins with these fields too."""

    paizhuo: Literal["backup"]
    format: int
    release: str
    taken_at: str


class _Row(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, ser_json_bytes="base64", val_json_bytes="base64")

    pk: str
    sk: str
    version: int
    format: int
    body: bytes
    wake_at: int | None = None
    expires_at: int | None = None


class Tail(BaseModel):
    items: int
    consistent: bool
    """Whether the store is known to have held exactly these items at one moment."""


class Contents(NamedTuple):
    head: Head
    tail: Tail
    largest_item: int


class BackupWriter:
    def __init__(self, file: IO[bytes], now: int) -> None:
        self._packed = gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0)
        self._items = 0
        self._line(Head(paizhuo="backup", format=FORMAT, release=version("paizhuo"), taken_at=timestamp(now)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._packed.close()

    def add(self, item: Item) -> None:
        fields = {name: getattr(item, name) for name in Item._fields[1:]}
        self._line(_Row(pk=item.key.partition, sk=item.key.sort, **fields))
        self._items += 1

    def end(self, *, consistent: bool) -> Tail:
        self._line(tail := Tail(items=self._items, consistent=consistent))
        return tail

    def _line(self, line: BaseModel) -> None:
        self._packed.write(line.model_dump_json(exclude_none=True).encode() + b"\n")


def checked(path: Path) -> Contents:
    """Reads the whole file, and raises Failure unless it is a whole backup that this release understands."""
    head, largest = head_of(path), 0
    for part in _parts(path):
        if isinstance(part, Tail):
            tail = part
        else:
            largest = max(largest, len(part.body))
    return Contents(head, tail, largest)


def items_in(path: Path) -> Iterator[Item]:
    return (part for part in _parts(path) if isinstance(part, Item))


def head_of(path: Path) -> Head:
    try:
        head = Head.model_validate_json(next(_lines(path), b""))
    except ValidationError:
        raise _foreign(path) from None
    if head.format > FORMAT:
        raise Failure(f"{path} was made by the later release {head.release!r:.40}. Upgrade paizhuo.")
    return head


def _parts(path: Path) -> Iterator[Item | Tail]:
    """What follows the head. It ends with the tail, or else raises."""
    lines, items = _lines(path), 0
    next(lines, None)
    last = next(lines, b"")
    try:
        for line in lines:
            row, last, items = _Row.model_validate_json(last), line, items + 1
            yield Item(Key(row.pk, row.sk), row.version, row.format, row.body, row.wake_at, row.expires_at)
        tail = Tail.model_validate_json(last)
    except ValidationError:
        raise _damaged(path, f"line {items + 2} is not what should be there") from None
    if tail.items != items:
        raise _damaged(path, f"it has {items:,} items and should have {tail.items:,}")
    yield tail


def _lines(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            if (start := file.peek(20)).startswith(b'{"paizhuo":"backup"'):
                raise Failure(f"{path} has been unpacked, and cannot be checked. Run gzip on it first.")
            if not start.startswith(b"\x1f\x8b"):
                raise _foreign(path)
            with gzip.open(file) as unpacked:
                yield from iter(lambda: unpacked.readline(_LONGEST_LINE), b"")
    except EOFError:
        raise _damaged(path, "it has been cut short") from None
    except (gzip.BadGzipFile, zlib.error):
        raise _damaged(path, "its bytes have been changed") from None
    except OSError as error:
        raise Failure(f"Cannot read {path}: {error.strerror}.") from None


def _foreign(path: Path) -> Failure:
    return Failure(f"{path} is not a file that `paizhuo backup` made.")


def _damaged(path: Path, how: str) -> Failure:
    return Failure(f"{path} is damaged: {how}.")
