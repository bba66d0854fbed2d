"""What talk uses, at a table of four who each read and mark every message."""

from tests.benchmarks.usage import metered
from tests.support.client import seated
from tests.talk.kit import recording

MESSAGES = 40
NOTE_BYTES = 15 * 32_000 // 8
"""The longest note, at the bit rate that the page asks for."""


def talk_usage():
    short = recording("whole.m4a")
    room = NOTE_BYTES - len(short)
    note = short + room.to_bytes(4) + b"free" + bytes(room - 8)
    with metered() as meter:
        path, players = seated(meter.api, 4)
        meter.wait(0)
        for seq in range(1, 2 * MESSAGES + 1):
            author, is_text = players[seq // 2 % 4], seq % 2
            with meter.counting("message" if is_text else "voice note"):
                sent = ("talk", {"text": "今晚八点接着打，我先去吃饭"}) if is_text else ("talk/voice", note)
                author.post(f"{path}/{sent[0]}", sent[1], {"Idempotency-Key": str(seq)})
                for reader in (each for each in players if each is not author):
                    reader.get(f"{path}/talk?after={seq - 1}", {"Accept-Language": "zh"})
                    reader.patch(f"{path}/talk", {"read": seq})
                    if not is_text:
                        reader.request("GET", f"{path}/talk/{seq}/voice")
                meter.wait(60)
    return meter.means()
