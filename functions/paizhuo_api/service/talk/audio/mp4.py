"""The length of AAC or Opus in MP4. Safari writes it in fragments, whose lengths must be added up."""

import struct
from collections.abc import Iterator

_CODECS = (b"mp4a", b"Opus")
_HAS_BASE_OFFSET, _HAS_DESCRIPTION, _HAS_DEFAULT_DURATION = 0x1, 0x2, 0x8
_RUN_FIELDS, _SAMPLE_FIELDS, _HAS_DURATIONS = 0x005, 0xF00, 0x100


def seconds_in(data: bytes) -> float | None:
    if data[4:8] != b"ftyp":
        return None
    [media] = _inside(data, b"moov", b"trak", b"mdia")
    [header], [handler] = _inside(media, b"mdhd"), _inside(media, b"hdlr")
    [samples] = _inside(media, b"minf", b"stbl")
    [descriptions], [times] = _inside(samples, b"stsd"), _inside(samples, b"stts")
    [(codec, _)] = _boxes(descriptions[8:])
    if handler[8:12] != b"soun" or codec not in _CODECS or not any(_inside(data, b"mdat")):
        raise ValueError("It is not one track of sound.")
    ticks: int = sum(count * each for count, each in struct.iter_unpack(">II", times[8:]))
    usual = max((_number(each, 12) for each in _inside(data, b"moov", b"mvex", b"trex")), default=0)
    ticks += sum(_ticks_in(fragment, usual) for fragment in _inside(data, b"moof", b"traf"))
    return ticks / _number(header, 20 if header[0] else 12)


def _ticks_in(fragment: bytes, usual: int) -> int:
    [header] = _inside(fragment, b"tfhd")
    if (flags := _number(header, 0)) & _HAS_DEFAULT_DURATION:
        usual = _number(header, 8 + 8 * bool(flags & _HAS_BASE_OFFSET) + 4 * bool(flags & _HAS_DESCRIPTION))
    return sum(_ticks_of_run(run, usual) for run in _inside(fragment, b"trun"))


def _ticks_of_run(run: bytes, usual: int) -> int:
    flags, count = _number(run, 0), _number(run, 4)
    if not flags & _HAS_DURATIONS:
        return count * usual
    first, step = 8 + 4 * (flags & _RUN_FIELDS).bit_count(), 4 * (flags & _SAMPLE_FIELDS).bit_count()
    return sum(_number(run, first + sample * step) for sample in range(count))


def _inside(data: bytes, *path: bytes) -> list[bytes]:
    """The bodies of all the boxes at the end of a path."""
    bodies = [data]
    for wanted in path:
        bodies = [body for each in bodies for name, body in _boxes(each) if name == wanted]
    return bodies


def _boxes(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = 0
    while at < len(data):
        (size, name), head = struct.unpack_from(">I4s", data, at), 8
        if size == 1:
            [size], head = struct.unpack_from(">Q", data, at + 8), 16
        size = size or len(data) - at
        if not head <= size <= len(data) - at:
            raise ValueError("A box does not fit.")
        yield name, data[at + head : at + size]
        at += size


def _number(data: bytes, at: int) -> int:
    return int(struct.unpack_from(">I", data, at)[0])
