"""Finds the moves that a text speaks of, when it is not simply one. They are offered, and never played."""

import re
from collections.abc import Iterable, Iterator, Mapping

from paizhuo.games import load_notation
from paizhuo.notation.contract import AnyNotation, Run, Slang
from paizhuo.notation.spelling import glance
from paizhuo_api.chat.reading.everyday import cores, is_a_laugh, leads_to_a_verb
from paizhuo_api.chat.reading.moves import (
    AFTER_A_VERB,
    AMOUNT,
    PASS,
    PLAY,
    Fit,
    Typed,
    as_move,
    everyday_moves,
    spellings,
    unrepeated,
)
from paizhuo_api.chat.reading.plain_text import ends, starts

LONGEST_SEARCHED = 300
MOST_MENTIONS = 6
SOME_MOVE = Typed(PLAY, "", Fit.VERB_ONLY)
"""A mention that does not say which move is meant."""

_CLAUSE_END = re.compile(r"[,.。!?;~]+ ?|(?<=[^\x00-\x7f]) (?=[^\x00-\x7f♠♥♦♣])")
_AMID_CHINESE = re.compile("(?<=[\u4e00-\u9fff] )[A-Za-z][A-Za-z' ]*(?= [\u4e00-\u9fff])")
_AFTER_A_VERB = re.compile(f"(?i)(?: ?(?<![a-z]){AFTER_A_VERB}|[了个张]| )+$")
_COUNTS_SOMETHING = re.compile(
    "(?i) ?[个张点号折块元毛天年月日周次局把盘场秒小岁人位名楼层路件份杯瓶斤米公千百万倍%:]|"
    "分[钟鐘]|[ .:][0-9]|"
    " (?:(?!(?:is|was|as|this|thanks|guys|folks|wins|beats|goes|takes)\\b)[a-z]+s|"
    "[ap]m|o['’]clock|more|of|people|min|minute|hour|day|week|month|year|percent)\\b"
)
_ROUGHLY = re.compile(
    "(?i)(?:一?[个张对])?(?:最?[大小]的?|主牌?|副牌|单张?|对子|分|刚?摸的那?张?|啥|什么)?[了吗嗎么麼嘛呢]?$|"
    "(?: (?:my|the|a))? (?:(?:low|high|small|bigg?)(?:est)?|any(?:thing)?|whatever|trumps?|pair|drawn)"
    "(?: (?:card|tile|one))?$"
)
_SUIT = "黑桃|[红紅][桃心]|方[块塊片]|[梅草]花|[无無]主|spades?|hearts|diamonds?|clubs|trumps?"
_NO_CARD_IN_PARTICULAR = re.compile(
    "(?i)摸(?:啥|什么)打(?:啥|什么)|[来上走][个张对]最?[大小]的?|最?[大小]的|随便|whatever|"
    f"(?:[没沒]有?|[大小]|(?:low|high|small|big|any|no|an?) )?(?:{_SUIT})[了的]?"
)
_ALREADY_MOVED = re.compile(
    "(?i)(?:不是|已[经經]|早就|[刚剛]才?|都)*[出打扣](?:[完好过過]|[完好过過]?牌)?了[吗嗎么]?|"
    "(?:have |['’]ve )?(?:already )?(?:done|played|moved|went|discarded)(?: already)?"
)
"""From a player who is still due, it means that an earlier message was not taken."""
_MEASURES_SOMETHING = re.compile(r"(?i)(?:\b(?:at|in|by|till|until|room|no\.?) |[第周期午晚$¥])$")
_STANDS_ALONE = re.compile(r"[2-9JQK][0-9JQKA ]*|10[0-9JQKA ]*|A+|[A-Z]{3,}")
"""Ranks, or a name such as `ace`. Other letters spell words as well as cards: `as`, `ah`."""
_GLUED = re.compile(r"(?i)\b([a-z]{3,})(?=[shdc][0-9JQK]{1,2}\b)")
_PARTICLES = re.compile(
    r"(?i)[我你他她它们这這那个個张張手把先就也都全再还要想得了的啦咯吧啊呀哦嘛掉上下一]|"
    r"\b(?:i|me|this|that|one|on|for|from|here|will|just|ba|le|la)\b| "
)
_NEGATED = re.compile("(.{0,2}?)不[动動起过過住]?|(?:不|[没沒]有?[法牌]?)(.{0,2})")
_LONGEST_REMARK = 8
"""In words or Chinese characters. In anything longer, a number is most likely about something else."""
_A_WORD_TO_ITSELF = 3
"""Characters, from which a verb such as 要不起 is no part of any other word."""


def find_mentions(text: str, game_ids: Iterable[str]) -> dict[str, list[Typed]]:
    text = _GLUED.sub(r"\1 ", text[:LONGEST_SEARCHED])
    clauses = [cores(clause) for clause in _CLAUSE_END.split(text) if clause and not is_a_laugh(clause)]
    phrases = [*clauses, *map(cores, _AMID_CHINESE.findall(text))]
    found: dict[str, list[Typed]] = {}
    for game_id in game_ids:
        notation = load_notation(game_id)
        words = spellings(notation)
        parts = [[text], *clauses] if len(clauses) > 1 else clauses
        mentions = [typed for peeled in parts for typed in _with_pieces(notation, words, peeled)]
        mentions += [typed for peeled in phrases for typed in _without_pieces(notation, words, peeled)]
        if mentions:
            found[game_id] = list(dict.fromkeys(mentions))[:MOST_MENTIONS]
    return found


def _with_pieces(notation: AnyNotation, words: Mapping[str, Slang], peeled: list[str]) -> Iterator[Typed]:
    for text in dict.fromkeys((glance(peeled[0]), glance(peeled[-1]))):
        for run in notation.pieces_in(text):
            pieces, after = text[run.start : run.end], text[run.end :]
            if not (run.is_plain or _stands_apart(pieces, after, words)):
                continue
            if typed := next(_with_a_verb(notation, words, text, run), None):
                yield typed
            elif run.is_plain or _is_singled_out(text, run) or _is_remarked_on(text, run):
                yield Typed(PLAY, pieces, Fit.WHOLE, is_bare=True)


def _is_singled_out(text: str, run: Run) -> bool:
    """As in `K`, `拔个A` and `there goes my ace`."""
    if run.end - run.start == len(text):
        return not is_a_laugh(text.lower())
    return bool(
        re.search("(?:[个张]|\\b(?:MY|THE) )$", text[: run.start]) or re.match(".[个张]", text[run.start :])
    )


def _is_remarked_on(text: str, run: Run) -> bool:
    """As in `3大你`, `how about K` and `南不要`, whatever the other few words are."""
    before, pieces = text[: run.start], text[run.start : run.end]
    if len(re.findall("[A-Z']+|[\u4e00-\u9fff]", before + " " + text[run.end :])) > _LONGEST_REMARK:
        return False
    if not pieces.isascii():
        return not before and run.end < len(text)  # Anywhere else it may end a word, as in 广东.
    is_a_number = AMOUNT.fullmatch(pieces) or _MEASURES_SOMETHING.search(before)
    return bool(_STANDS_ALONE.fullmatch(pieces)) and not (is_a_number or is_a_laugh(pieces.lower()))


def _stands_apart(pieces: str, after: str, words: Mapping[str, Slang]) -> bool:
    """Not so the 8 of 打8折, the 2 of `play 2 games` or the 发 of 打发时间."""
    if pieces == "A" and re.match(" (?!(?:BA|LE|LA|FOR|THEN|IT)\\b)[A-Z0-9]", after):
        return False
    if pieces[-1].isascii():
        return not _COUNTS_SOMETHING.match(after)
    return not re.match(r"(?![了吗么呢吧]|看看|有人|谁)\w", after) or any(starts(after, words))


def _with_a_verb(notation: AnyNotation, words: Mapping[str, Slang], text: str, run: Run) -> Iterator[Typed]:
    pieces, before = text[run.start : run.end], text[: run.start].rstrip()
    leading = [word for each in (before, _AFTER_A_VERB.sub("", before)) for word, _ in ends(each, words)]
    following = [word for word, _ in starts(text[run.end :].lstrip(" ,"), words) if words[word].is_sure]
    tries = [(first, f"{pieces} {last}") for first in leading for last in following]
    tries += [(word, pieces) for word in (*leading, *following)]
    for word, rest in tries:
        verb = words[word].verb
        # 打 is refused vague cards only lest they be played.
        verbs = (verb, PLAY) if notation.verbs[verb] == notation.verbs[PLAY] else (verb,)
        moves = (as_move(notation, each, rest) for each in verbs)
        for typed in moves:
            if typed and (typed.fit == Fit.WHOLE or rest == pieces):
                yield typed._replace(is_bare=not words[word].is_sure)


def _without_pieces(notation: AnyNotation, words: Mapping[str, Slang], peeled: list[str]) -> Iterator[Typed]:
    said = [
        word for word in words if len(word) >= _A_WORD_TO_ITSELF and not word.isascii() and word in peeled[0]
    ]
    for core in peeled:
        for text in core, unrepeated(core), _ROUGHLY.sub("", core, count=1):
            said += [word for word, before in ends(text, words) if _is_lone(words[word], before)]
        if _NO_CARD_IN_PARTICULAR.fullmatch(core) or _ALREADY_MOVED.fullmatch(core):
            yield SOME_MOVE
        said += _among_particles(words, core)
        yield from everyday_moves(notation, core)
    yield from filter(None, (as_move(notation, words[word].verb, "") for word in said))


def _among_particles(words: Mapping[str, Slang], core: str) -> list[str]:
    """A verb with only small words round it: `碰它`, `开个杠`. Denied, as in `要不动`, it is a pass."""
    left = _PARTICLES.sub("", core).lower()
    if left in words:
        return [left]
    denied = _NEGATED.fullmatch(left)
    is_pass = denied and (denied[1] or denied[2] or PASS) in words
    return [PASS] if is_pass else []


def _is_lone(slang: Slang, before: str) -> bool:
    return not before or (slang.is_sure and leads_to_a_verb(before))
