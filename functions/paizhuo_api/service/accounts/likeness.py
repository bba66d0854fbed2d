"""Whether a player's name could be taken for a bot's. web/app/names.js asks the same, and a test holds both.

Such a name is stored and sent as it was typed. Whatever shows it to people says whose it is.
"""

import re
from unicodedata import category, normalize

from paizhuo.text import Text

HUMAN = Text("Human “{}”", "真人「{}」")
PLAYER = Text("Player “{}”", "玩家「{}」")
"""For one who may have signed up as a program."""

# In lower case. Most are among Unicode's confusables (UTS #39), less those that NFKD undoes.
_LOOK_ALIKES = {
    "b": "ßƀɓƅʙβбвьъᏼᑲᖯᗷꓐꞵꮟ฿₿𐊂𐊡𐌁🅑🅱🇧",
    "o": "øɵθοσоөօ०০੦૦ଠ୦௦౦೦ഠ൦๐໐ဝ၀ჿዐᴏᴑⲟⵔ〇○◯⭕ꓳꬽ𐊒𐊫𐐬𐓪𐔖🅞🅾🇴",
    "t": "ŧƫƭʈᴛτт⊤⟙†ⲧꓔꭲ丅𐊗𐊱𐌕🅣🆃🇹",
    "r": "ʀгᖇᴦⲅꓣꭇꭈꭱꮁꮢ🅡🆁🇷",
    "e": "ᴇεеҽ℮⋿ⴹꓰꬲꭼ𐊆🅔🅴🇪",
    "x": "×χхᕁᕽ᙭᙮ᚷ╳⤫⤬⨯ⲭⵝꓫꭓ𐊐𐊴𐌗𐌢🅧🆇🇽",
    "p": "ᴘρрᑭ⍴ⲣꓑꮲ𐊕🅟🅿🇵",
    "机": "機杌朹",
    "器": "噐嚣",
    "人": "入亼亽八",
    "高": "髙",
    "电": "電",
    "脑": "腦",
}
_AS_READ = {ord(each): letter for letter, others in _LOOK_ALIKES.items() for each in others}
_UNSEEN = re.compile("[\u115f\u1160]")  # Hangul fillers, which count as letters.
_A_BOT = re.compile(
    "🤖|机 ?器 ?人|(?:^|[^a-zà-ӿ])(?:r ?[o0] ?)?[b8] ?[o0] ?t(?![a-zà-ӿ])|"
    "^(?:(?:the ?)?e ?x ?p ?e ?r ?t|高 ?手|电 ?脑|人 ?机) ?(?:$|[0-9一二三四五六七]|[il]$)|^ai ?[0-9]"
)


def is_like_a_bot(name: str) -> bool:
    letters = normalize("NFKD", name).lower().translate(_AS_READ)
    seen = (each for each in _UNSEEN.sub("", letters) if category(each) not in ("Cf", "Mn", "Me"))
    words = "".join(each if category(each)[0] in "LN" or each == "🤖" else " " for each in seen)
    return bool(_A_BOT.search(" ".join(words.split())))


def unmistakable(name: str, label: Text = PLAYER) -> Text:
    """The label comes first, so that it stays when a long name is cut."""
    return Text(label.en.format(name), label.zh.format(name)) if is_like_a_bot(name) else Text(name, name)
