"""Reads mahjong tiles as people type them."""

import re
from collections.abc import Iterator

from paizhuo.notation.contract import Run
from paizhuo.notation.picking import Named, Reading
from paizhuo.notation.spelling import DIGITS, GAP, any_of, by_spelling, is_near_miss, quoted, runs
from paizhuo.refusal import Refusal
from paizhuo.tiles import TILES

_NUMBERS = {
    **{digit: digit for digit in "123456789"},
    **DIGITS,
    **dict(zip("幺壹贰叁肆伍陆柒捌玖", "1123456789", strict=True)),
}
# T starts both tong (筒) and tiao (条), and B both bing (饼) and bamboo.
_SUITS = by_spelling(
    {
        "m": "M W 万 MAN WAN CHARACTER CHARACTERS CRAK CRAKS",
        "p": "P 筒 饼 桶 同 筒子 饼子 PIN TONG BING DOT DOTS CIRCLE CIRCLES",
        "s": "S 条 索 条子 索子 SOU TIAO SUO BAM BAMS BAMBOO BAMBOOS",
        "ps": "T B",
        "z": "Z",
    }
)
_WHOLE_TILES = by_spelling(
    {
        "1s": "幺鸡 么鸡 妖鸡 小鸡 一鸡 1鸡 鸡 CHICK",
        "1p": "大饼",
        "1z": "东 东风 EAST",
        "2z": "南 南风 SOUTH",
        "3z": "西 西风 WEST",
        "4z": "北 北风 NORTH",
        "5z": "白 白板 白皮 WHITE",
        "6z": "发 发财 GREEN",
        "7z": "中 红中 RED",
    }
)
_PICTURES = dict(zip("🀇🀈🀉🀊🀋🀌🀍🀎🀏🀙🀚🀛🀜🀝🀞🀟🀠🀡🀐🀑🀒🀓🀔🀕🀖🀗🀘🀀🀁🀂🀃🀆🀅🀄", TILES, strict=True))
_WIND_LETTERS = {"E": "1z", "S": "2z", "W": "3z", "N": "4z"}
_NAMES = {**_WHOLE_TILES, **_PICTURES}

_NUMBER = f"[{''.join(_NUMBERS)}]"
_TOKEN = re.compile(
    rf"(?:[一1]?[个张]|\bTHE\b)(?=.)|(?<=.)吧$|(?P<tile>{any_of(_NAMES)})(?: ?(?:WIND|DRAGON))?"
    # Numbers may be parted from each other and from their suit: `1 2 3 m`. The S of `9 South` is no suit.
    rf"|(?P<numbers>{_NUMBER}(?:[ ,、]?{_NUMBER}){{0,13}}) ?(?:OF )?"
    rf"(?!SOUTH|WEST|WHITE)(?P<suit>{any_of(_SUITS)})"
    rf"|(?P<bare>{_NUMBER})|\b(?P<wind>[ESWN])\b|{GAP}|:|\bAND\b"
)
_TELLING = re.compile(f"{_NUMBER}[筒饼索]|幺鸡|红中|白板|[{''.join(_PICTURES)}]")
_PLAIN_IN_TALK = re.compile(
    f"{_TELLING.pattern}|{_NUMBER} ?(?:OF )?(?:{any_of(_SUITS)})|[东南西北]风|WIND|DRAGON"
)


def tile_reading(text: str) -> Reading:
    """What each tile in tidy text could be."""
    reading: list[Named] = []
    position = 0
    while position < len(text):
        if not (match := _TOKEN.match(text, position)):
            raise _unreadable(re.split(GAP, text[:position])[-1][-4:] + re.split(GAP, text[position:])[0])
        position = match.end()
        if match["tile"] or match["wind"]:
            reading.append((_NAMES.get(match["tile"]) or _WIND_LETTERS[match["wind"]],))
        for number in re.findall(_NUMBER, match["numbers"] or match["bare"] or ""):
            named = tuple(_NUMBERS[number] + suit for suit in _SUITS.get(match["suit"], "mps"))
            if named[0] not in TILES:
                raise _unreadable(match[0])
            reading.append(named)
    return tuple(reading)


def looks_like_tiles(text: str, *, whole: bool = False) -> bool:
    """With `whole`, neither a near miss nor nothing at all will do."""
    try:
        return bool(tile_reading(text)) or not whole
    except Refusal:
        return not whole and is_near_miss(text, _TOKEN, _TELLING)


def tiles_in(text: str) -> Iterator[Run]:
    return runs(text, _TOKEN, _PLAIN_IN_TALK, lambda part: looks_like_tiles(part, whole=True))


def _unreadable(word: str) -> Refusal:
    return Refusal(
        "unknown_tile",
        f"“{quoted(word)}” is not a tile. Write tiles as 1m to 9m, 1p to 9p, 1s to 9s, "
        "East, South, West, North, White, Green or Red.",
        f"看不懂“{quoted(word)}”。牌可以写成 5筒、五万、3条、东、红中，或 5p、123m。",
    )


def exact_tiles(text: str) -> list[str]:
    """For when no open decision can settle a tile's suit."""
    reading = tile_reading(text)
    if any(len(named) > 1 for named in reading):
        raise Refusal("ambiguous", "Give each tile its suit, as in 5p.", "每张牌都要写明花色，如 5筒。")
    return [named[0] for named in reading]
