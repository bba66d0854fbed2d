"""Voice notes: what is taken as one, and how it is served."""

from random import Random

import pytest

from paizhuo.refusal import Refusal
from paizhuo_api.api.call import LARGEST_UPLOAD
from paizhuo_api.service.talk.audio import examine
from tests.support.client import Client, over_http, seated
from tests.support.processes import served_here
from tests.talk.kit import RECORDING, recording, say, texts

SOUND = {
    "chromium.webm": "audio/webm",
    "chromium.m4a": "audio/mp4",
    "fragments.m4a": "audio/mp4",
    "whole.m4a": "audio/mp4",
}


@pytest.mark.parametrize("name", SOUND)
def test_a_note_is_served_as_what_its_bytes_are(api, name):
    path, (mei, bo) = seated(api, 2)
    sent = mei.post(f"{path}/talk/voice", recording(name), {"Content-Type": "text/html"})
    assert sent["voice"] == {"media_type": SOUND[name], "seconds": pytest.approx(2, abs=0.15)}
    assert mei.post(f"{path}/talk/voice", recording(name)) == sent
    reply = bo.request("GET", f"{path}/talk/1/voice")
    assert (reply.status, reply.body, reply.headers["Content-Type"]) == (200, recording(name), SOUND[name])
    assert (reply.headers["X-Content-Type-Options"], reply.headers["Cache-Control"]) == (
        "nosniff",
        "no-store",
    )
    assert api.refusal("GET", f"{path}/talk/1/voice")[0] == 401


REFUSED = {
    "long WebM": (recording("long.webm"), "voice_too_long"),
    "long MP4": (recording("long.m4a"), "voice_too_long"),
    "timestamps that start again": (
        RECORDING + RECORDING[RECORDING.index(b"\x1fC\xb6u") :] * 8,
        "voice_too_long",
    ),
    "WebM video": (recording("video.webm"), "not_audio"),
    "MP4 video": (recording("video.mp4"), "not_audio"),
    "nothing": (b"", "not_audio"),
    "a page": (b"<html><script>alert(1)</script>", "not_audio"),
    "a page behind WebM's mark": (RECORDING[:36] + b"<html><script>alert(1)</script>", "not_audio"),
    "a page behind MP4's mark": (b"\0\0\0\x08ftyp<html><script>alert(1)</script>", "not_audio"),
    "a page after a note": (RECORDING + b"<html><script>alert(1)</script>", "not_audio"),
    "half a note": (recording("fragments.m4a")[:3000], "not_audio"),
    "too much": (RECORDING + bytes(LARGEST_UPLOAD), "body_too_large"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_anything_but_a_short_sound_is_refused(api, name):
    path, (mei,) = seated(api, 1)
    body, code = REFUSED[name]
    assert mei.refusal("POST", f"{path}/talk/voice", body, {"Content-Type": "audio/webm"})[1] == code
    assert texts(mei, path) == []


@pytest.mark.parametrize("name", SOUND)
def test_a_damaged_recording_is_refused_or_within_the_limit(name):
    rng, refused = Random(1), 0
    for _ in range(300):
        damaged = bytearray(recording(name))
        for _ in range(3):
            damaged[rng.randrange(rng.choice((900, len(damaged))))] = rng.choice((0, 1, 0x80, 0xFF))
        try:
            assert 0 <= examine(bytes(damaged)).milliseconds <= 15_000
        except Refusal:
            refused += 1
    assert refused


def test_only_a_voice_note_has_a_recording(api):
    path, (mei,) = seated(api, 1)
    say(mei, path, "hi")
    for seq in "1", "2", "0", "-1", "x", "9" * 100, "%C2%B2":
        assert mei.refusal("GET", f"{path}/talk/{seq}/voice") == (404, "unknown_message")


def test_the_local_server_takes_a_note_beyond_the_limit_of_other_bodies(ctx):
    whole = recording("whole.m4a")
    room = LARGEST_UPLOAD - len(whole)
    largest = whole + room.to_bytes(4) + b"free" + bytes(room - 8)
    with served_here() as server:
        path, (mei,) = seated(Client(over_http(server.url)), 1)
        mei.post(f"{path}/talk/voice", largest)
        assert mei.request("GET", f"{path}/talk/1/voice").body == largest
        assert mei.refusal("POST", f"{path}/talk/voice", largest + b"\0") == (413, "body_too_large")
