"""What a recording is, whatever its sender says: its kind, that it holds only sound, and its length."""

import struct

from paizhuo.refusal import Refusal
from paizhuo_api.service.talk.audio import mp4, webm
from paizhuo_api.service.talk.items import Voice

LONGEST_SECONDS = 15
_GRACE_SECONDS = 0.5
"""A recorder stops on a whole frame, and a little after it is told to."""

_READERS = {"audio/webm": webm.seconds_in, "audio/mp4": mp4.seconds_in}
"""Each gives None for another's format, and raises for a file of its own that is broken or not only sound."""
MEDIA_TYPES = tuple(_READERS)


def examine(audio: bytes) -> Voice:
    for media_type, seconds_in in _READERS.items():
        try:
            seconds = seconds_in(audio)
        except (ValueError, LookupError, ArithmeticError, struct.error):
            break
        if seconds and seconds > LONGEST_SECONDS + _GRACE_SECONDS:
            raise Refusal(
                "voice_too_long",
                f"A voice note lasts at most {LONGEST_SECONDS} seconds.",
                f"语音最长 {LONGEST_SECONDS} 秒。",
            )
        if seconds:
            return Voice(media_type=media_type, milliseconds=round(min(seconds, LONGEST_SECONDS) * 1000))
    raise Refusal(
        "not_audio",
        "A voice note is one track of sound and nothing else: Opus in WebM, or AAC or Opus in MP4.",
        "语音只能是单条音轨：WebM 里的 Opus，或 MP4 里的 AAC 或 Opus。",
    )
