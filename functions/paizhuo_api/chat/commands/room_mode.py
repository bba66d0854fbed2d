"""`mode`: how much of the play a room hears. Anyone in the room may change it."""

from paizhuo.notation.phrases import lines, noted, phrase
from paizhuo.refusal import Refusal
from paizhuo.text import Text
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.reading.mode_words import read_mode
from paizhuo_api.chat.rooms import Mode, load_room
from paizhuo_api.chat.wording.notes import Choice

_MODES: dict[Mode, tuple[Text, Text]] = {
    "everything": (Text("full mode", "全部播报"), Text("every move", "每一手都发到群里")),
    "quiet": (Text("quiet mode", "安静模式"), Text("one message a trick", "每打完一轮发一条")),
    "results": (Text("results only", "只报结果"), Text("how each deal ends", "每打完一局发一条")),
}
_IN_PRIVATE = Text(
    "Your turn, and what was played before it, come in private.", "轮到你时会私聊告诉你，并附上别人刚出的牌。"
)


def mode(speaker: Speaker) -> Effect:
    if speaker.room is None:
        raise Refusal(
            "not_in_room",
            "That sets how much a group hears, so type it in the group.",
            "这是设置群里播报多少的，请在群里发送。",
        )
    room, wanted = load_room(speaker.ctx, speaker.app_id, speaker.room), read_mode(speaker.command.text)
    room.mode = wanted or room.mode
    others = [way for each, way in _MODES.items() if each != room.mode]
    text = [
        phrase("This room is set to {mode}.", "本群的播报方式：{mode}。", mode=noted(*_MODES[room.mode])),
        None if room.mode == "everything" else _IN_PRIVATE,
        phrase(
            "To change it, type “{a}” or “{b}”.", "发送“{a}”或“{b}”可以切换。", a=others[0][0], b=others[1][0]
        ),
    ]
    note = speaker.here(lines(text), choices=[Choice(name, name) for name, _ in others])
    return Effect([note], also=[room.put()] if wanted else [])


def is_chatter(speaker: Speaker) -> bool:
    return speaker.may_be_chatting and not (read_mode(speaker.command.text) or speaker.room_tables)
