"""The words that people put round a move without changing it.

Only what is listed here is set aside. So a negation, a question or a story needs no list of its own: it
leaves words over, and what leaves words over is never played.
"""

import re
from collections.abc import Iterator
from itertools import product

_MOST_PEELED = 6
_LONGEST_ENDING = 40

_PICTURE = r"[\U0001f300-\U0001faff☀-☿✀-❣⭐]|\[(?!.?[王鬼])[\u4e00-\u9fff]{2,3}\]|[:;]-?[)(DP](?![a-z0-9])"
_GAP = r"[ ,.。!~、;:\-—]"
_LAUGH = r"[哈呵嘿嘻]+|lo+l+|lmao|rofl|(?:ha){2,}h?|(?:he){2,}|heh|hh+|xd"
_SIGH = (
    "好[的吧了嘞啦]|行[吧了]|[好行](?= |,)|[嗯哦噢唉]+|哎[呀哟]?|没办法|不好意思|抱歉|对不住了?|看我的|"
    "看好了|来了(?= |,)|ok|okay|alright|all right|fine|sure|yeah|yes|ugh|meh|sorry|boom|please|pls|plz"
)
_SECOND_THOUGHT = "算了|[额呃]+|well|oh|hm+|u+m+|oops|nah|nope"
"""Before a move it leads up to it. After one, it may take it back."""
_BEFORE = (
    "我(?:要(?!不)|[来來](?![过過]))?|俺|那么?|就|先|也|再|还是|只[能好]|直接|随便|随手|继续|[这這][一]?[把手轮輪次回]|"
    "(?:到|该|轮到)我了|i(?:['’]?ll| will| shall| guess| think| have to| must)?|"
    "i(?:['’]?m| am)(?: gonna| going to| just)?(?= (?!ready))|gonna|let me|lemme|guess|just|then|so|and|now|"
    "also|still|right|my (?:turn|go|move)"
)
_AFTER = (
    "[吧啊呀啦咯喽哦噢哟嘞呗]|(?:(?<=[ ,])(?:老[^k]|小[^王鬼]|阿.) ?)?(?:该|該|到|轮到|輪到)(?:你们?|下家)了?"
    "|你们?(?:来|继续|走|请)|下一[个位家]|看你们?的了?|试试看?|好了|得了|"
    "(?:压|管|杀|毙|炸)(?:死?[你他她它]|死|上)|走起|走你|接招|承让了?|谢谢|多谢|加油|搞定|收工|给你分?|送你|拿去|"
    r"(?<= )@\S+|(?:your|ur) (?:turn|go|move)(?:,? [a-z]+)?|over to you|you['’]?re up|next|"
    "(?:beat|take|top) that|there you go|here (?:you|we) go|good luck|gl|gg|thanks|thx|then|now|again|too|"
    "i guess|for now|this (?:time|round|turn)|on this one|guys|folks|everyone"
)
_CHALLENGE = re.compile(
    r"(?i)(?<=[\w♠♥♦♣])[ ,，!！。.]+"
    r"(?:有没?有?人要[吗么不]?|有要的[吗么没]?|谁要|谁管|要不要|要吗|要得起吗|any(?:one|body| takers))\W*$"
)


def _words(*patterns: str) -> str:
    """None of them may be a part of a longer English word."""
    return rf"(?:(?<![a-z])|(?![a-z]))(?:{'|'.join(patterns)})(?:(?<![a-z])|(?![a-z0-9'’]))"


_LEAD = _words(_PICTURE, _LAUGH, _SIGH, _SECOND_THOUGHT, _BEFORE)
_OPENING = re.compile(f"(?i){_GAP}*{_LEAD}{_GAP}*")
_ENDING = re.compile(f"(?i){_GAP}*{_words(_PICTURE, _LAUGH, _SIGH, _AFTER)}{_GAP}*$")
_ENDS_IN_A_LEAD = re.compile(f"(?i)(?:^|{_LEAD}) ?$")
_ONLY_A_LAUGH = re.compile(f"(?:{_LAUGH}|Haha(?:ha)*|ah+|aha)")


def cores(text: str) -> list[str]:
    """The text with more and more everyday words taken off its ends, the longest first."""
    found = {text[start:end] for start, end in product(_starts(text), _ends(text)) if start < end}
    return sorted(found, key=lambda core: (-len(core), core))


def without_challenge(typed: str) -> str:
    """`出对K，有人要吗？` ends in a question, but not one about the move."""
    return _CHALLENGE.sub("", typed)


def leads_to_a_verb(before: str) -> bool:
    """As `I'll` and 只能 do, and `boarding` and 去 do not."""
    return bool(_ENDS_IN_A_LEAD.search(before[-_LONGEST_ENDING:]))


def is_a_laugh(text: str) -> bool:
    """`haha` also spells a pair of aces."""
    return bool(_ONLY_A_LAUGH.fullmatch(text))


def _starts(text: str) -> Iterator[int]:
    start = 0
    for _ in range(_MOST_PEELED):
        yield start
        if not (opening := _OPENING.match(text, start)):
            return
        start = opening.end()


def _ends(text: str) -> Iterator[int]:
    end = len(text)
    for _ in range(_MOST_PEELED):
        yield end
        if not (ending := _ENDING.search(text, max(0, end - _LONGEST_ENDING), end)):
            return
        end = ending.start()
