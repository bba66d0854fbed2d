"""The length of Opus in WebM. A browser writes it as it records, so states none and leaves sizes open."""

import struct
from collections import defaultdict
from collections.abc import Iterator

_MAGIC = b"\x1a\x45\xdf\xa3"
_DOC_TYPE, _TIMESTAMP_SCALE, _DURATION = 0x4282, 0x2AD7B1, 0x4489
_TRACK_TYPE, _CODEC = 0x83, 0x86
_CLUSTER_TIME, _BLOCKS = 0xE7, (0xA3, 0xA1)
_ATTACHMENTS = 0x1941A469
_ENTERED = {0x1A45DFA3, 0x18538067, 0x1549A966, 0x1654AE6B, 0xAE, 0x1F43B675, 0xA0}
"""The header, the segment, its info, the tracks, a track, a cluster and a block group."""
_AUDIO, _LACED = b"\x02", 0b110
_FRAME_MS = (10, 20, 40, 60) * 3 + (10, 20) * 2 + (2.5, 5, 10, 20) * 4
"""By the configuration in an Opus packet's first byte (RFC 6716, 3.1)."""


def seconds_in(data: bytes) -> float | None:
    """The longest of what it says, what its timestamps span, and what its packets add up to."""
    if not data.startswith(_MAGIC):
        return None
    found, blocks = defaultdict[int, list[bytes]](list), list[tuple[int, float]]()
    for name, body in _elements(data):
        found[name].append(body)
        if name in _BLOCKS:
            offset, flags = struct.unpack_from(">hB", body, start := _width(body[0]))
            if flags & _LACED:
                raise ValueError("No recorder laces its blocks.")
            blocks.append((int.from_bytes(found[_CLUSTER_TIME][-1]) + offset, _packet_ms(body[start + 3 :])))
    kind = [[each.rstrip(b"\0") for each in found[name]] for name in (_DOC_TYPE, _TRACK_TYPE, _CODEC)]
    if kind != [[b"webm"], [_AUDIO], [b"A_OPUS"]] or found[_ATTACHMENTS]:
        raise ValueError("It is not one track of Opus.")
    tick_ms = int.from_bytes(found[_TIMESTAMP_SCALE][0]) / 1e6 if found[_TIMESTAMP_SCALE] else 1
    stated: list[float] = [
        struct.unpack(">d" if len(each) == 8 else ">f", each)[0] for each in found[_DURATION]
    ]
    span = max(blocks)[0] - min(blocks)[0]
    return max(sum(ms for _, ms in blocks), *(ticks * tick_ms for ticks in (span, *stated))) / 1000


def _elements(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Every leaf in order. A parent is entered whatever its size, which may be unknown."""
    at = 0
    while at < len(data):
        size_at = at + _width(data[at])
        start = size_at + (width := _width(data[size_at]))
        name = int.from_bytes(data[at:size_at])
        size = 0 if name in _ENTERED else int.from_bytes(data[size_at:start]) % 2 ** (7 * width)
        if (at := start + size) > len(data):
            raise ValueError("It is cut short.")
        if name not in _ENTERED:
            yield name, data[start:at]


def _width(first: int) -> int:
    """Of a number, in bytes: one more than the zeros that it starts with."""
    if not first:
        raise ValueError("A number is too wide.")
    return 9 - first.bit_length()


def _packet_ms(packet: bytes) -> float:
    code = packet[0] & 3
    return _FRAME_MS[packet[0] >> 3] * (packet[1] & 0x3F if code == 3 else min(code + 1, 2))
