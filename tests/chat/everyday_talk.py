"""Two seeded checks: a move in everyday words is played or offered, and conversation is left alone.

The phrasings are model-written. Games are played through, and each one is tried at the decisions on the way.
"""

from dataclasses import replace
from random import Random

from paizhuo.games import load_bot, load_notation
from paizhuo_api.chat.layer import receive
from paizhuo_api.service.tables.table_items import table_from, table_key
from paizhuo_api.store.interface import Put
from tests.chat.talking import PEOPLE, ROOM, to_user

GAMES = ["wushik", "shengji deals=1", "lanzhou deals=1"]
WRAPPINGS = {
    "en": "{} lol|I {}|ok, {}|{}, your turn|hmm {} I guess|{} haha|I'll {} then|{} 😂 @bo|fine. {}!!|"
    "{}, see what you make of it|nothing else for it, {}|what a hand... {}, sigh|{} :)|well then, I {}, gl",
    "zh": "{} 哈哈|{}，该你了|那我{}吧|好吧，{}|{}啊|{}[捂脸]|嗯…{}，你们继续|这把我先{}|{}，看你怎么办|"
    "这牌真烂，{}|不管了 {} 爱咋咋地|{}！{}！|我就不信了，{}|{} lol",
}
NOT_MEANT = {
    "en": "don't {}|should I {}?|{}?|I won't {}|if I {} you win|you should {}|{}, no wait|{} oops|"
    "I nearly said {}|why {}|{} or not|never {}|he said {} lol|{} next time",
    "zh": "别{}|{}吗|要不要{}呢|我才不{}|你{}吧|刚才应该{}|{}，不对|如果我{}就好了|他{}了|"
    "{} 算了|{}？|早知道就{}|下次再{}",
}
CONVERSATION = [
    "今天出太阳了",
    "我出去一下",
    "3点见",
    "全场打8折",
    "我出50",
    "我出200块",
    "我们出3个人",
    "快打110",
    "他出了个好主意",
    "打电话给我",
    "2",
    "666",
    "不过我觉得还行",
    "我来过",
    "过两天再说",
    "再过10分钟",
    "终于过了",
    "我也过了",
    "不要啊",
    "不要这样",
    "跟你说个事",
    "我跟2个朋友在一起",
    "压力好大",
    "杀了我吧",
    "小王来了",
    "对，3点",
    "我们AA吧",
    "出发",
    "好，出发吧",
    "打发时间",
    "这房子要5万",
    "我先跑了",
    "我和你",
    "打两把游戏",
    "出东门左转",
    "打3个小时了",
    "晚上8点打球",
    "出差3天",
    "打车花了25",
    "打12306",
    "出 2 号口",
    "你先出",
    "快出牌啊",
    "哈哈哈",
    "算了",
    "两万",
    "haha",
    "ah ok",
    "I have 2 kids",
    "pass the salt",
    "got my boarding pass",
    "did you pass",
    "I'll pass on dinner",
    "I'll pass, thanks",
    "let's play 2 games",
    "play at 8",
    "play ps5",
    "as I said",
    "had a good day",
    "I'll call you at 5",
    "call 911",
    "I give up",
    "give me 5",
    "back in 5m",
    "I have to run",
    "I'm ready",
    "ok ready",
    "you win",
    "we won 3:2",
    "play 2v2",
    "they pass by at 10",
    "the kids play 4 times a week",
    "room 334",
    "a",
    "that was a 10",
    "明天8点老地方",
    "我在广东",
    "中午吃啥",
    "发个红包",
    "打针去了",
    "出大事了",
    "过分了",
    "打不打",
    "碰到老王了",
    "K歌去",
    "不打了",
    "三缺一",
    "no way",
    "pass me the link",
    "he passed the exam",
    "red wine or white",
    "what a win",
    "done",
    "随便",
    "我要",
    "吃",
    "mine",
    "该谁了",
    "hello",
    "start",
]


class Unkept:
    """A store that only notes what a message would have written."""

    def __init__(self, store):
        self._store, self.items = store, []

    def __getattr__(self, name):
        return getattr(self._store, name)

    def write(self, writes):
        self.items += [each.item for each in writes if isinstance(each, Put)]


def tried(chat, table, user, text, room=ROOM):
    """The reply, and the seat's receipts afterwards. The table stays as it was."""
    store = Unkept(chat.ctx.store)
    reply = receive(replace(chat.ctx, store=store), chat.app.id, chat.incoming(user, text, room))
    written = [table_from(item) for item in store.items if item.key == table_key(table.id)]
    return reply, (written[-1] if written else table).taken[chat.seat_of(table, user)].receipts


def decisions(chat, game, rng, share, most):
    """The first decision of each kind and a share of the rest: who owes it, and whether it is a first."""
    table_id, seen = chat.start(game), set()
    for _ in range(most):
        if not (table := chat.table(table_id)).live:
            return
        user, move = chat.asked(table_id)
        kind = table.taken[chat.seat_of(table, user)].question.kind
        if kind not in seen or rng.random() < share:
            yield table, user, kind not in seen
        seen.add(kind)
        chat.whisper(user, move)


def written_move(chat, table, user):
    action = load_bot(table.game_id)(table.sight(chat.seat_of(table, user)))
    return load_notation(table.game_id).write_move(action)


def in_slang(table, written, rng):
    """With another of the game's words for its verb, if there is one."""
    notation, (verb, _, rest) = load_notation(table.game_id), written.partition(" ")
    words = sorted(word for word, slang in notation.slang.items() if slang.verb == verb)
    return f"{rng.choice(words or [verb])} {rest}".strip()


def check_wrapped_moves(chat, game, share, most):
    """Each is played or offered, and none plays another move. Gives how many were played."""
    rng, played = Random(game), 0
    for table, user, _ in decisions(chat, game, rng, share, most):
        before, move = table.taken[chat.seat_of(table, user)].receipts, written_move(chat, table, user)
        _, meant = tried(chat, table, user, move.en, None)
        for lang in "en", "zh":
            for said in move.say(lang), in_slang(table, move.en, rng):
                text = rng.choice(WRAPPINGS[lang].split("|")).replace("{}", said)
                room = rng.choice([ROOM, ROOM, None])
                reply, receipts = tried(chat, table, user, text, room)
                assert receipts in (before, meant), text
                played += receipts == meant
                if receipts == before:
                    assert to_user(reply, user) and to_user(reply, user)[-1]["buttons"], text
    return played


def check_conversation(chat, game, share, most):
    """Neither it nor talk of a move plays anything, and the room hears nothing."""
    rng = Random(game)
    for table, due, is_first in decisions(chat, game, rng, share, most):
        move = written_move(chat, table, due)
        talk = [rng.choice(NOT_MEANT[lang].split("|")).format(move.say(lang)) for lang in ("en", "zh")]
        said = [(due, text) for text in [*talk, *(CONVERSATION if is_first else rng.sample(CONVERSATION, 8))]]
        for user, text in [*said, (rng.choice(PEOPLE), rng.choice(CONVERSATION))]:
            reply, receipts = tried(chat, table, user, text)
            assert receipts == table.taken[chat.seat_of(table, user)].receipts, text
            assert not any("room" in each or "room" in each["to"] for each in reply["messages"]), text
