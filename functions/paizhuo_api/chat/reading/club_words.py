"""Reads which standings are wanted, as in `五十K 本月排行榜` or `standings shengji last month page 2`."""

import re
from typing import NamedTuple

from paizhuo_api.chat.reading.new_table import any_game_name, game_names

_STANDINGS = "standings|leader ?boards?|排行榜?|[积積]分榜|天梯榜?|[月总總]榜"
STANDINGS_SENTENCE = f"(?:.{{1,32}}?)?(?:{_STANDINGS}).{{0,64}}"
HOUSE_RULES_SENTENCE = (
    "(?:house rules?|club rules|群[规規]|本群[规規][则則]|俱[乐樂]部[规規][则則])(?![a-z])[ :]*(.{0,200})"
)
CLEARING = re.compile(r"(?i) ?(?:\b(?:reset|clear)|清[除空]|重置|恢[复復]默[认認])$")

_MONTH = re.compile("(20[0-9]{2}) ?[-/.年] ?(1[0-2]|0?[1-9])(?![0-9])月?")
_LAST_MONTH = re.compile("(?i)last month(?:['’]s)?|上[个個]?月")
_THIS_MONTH = re.compile("(?i)(?:this )?month(?:ly|['’]s)?|[本当當这這][个個]?月|月(?=榜)")
_CHALLENGES = re.compile("(?i)challenges?(?: points)?|同牌[赛賽]|挑[战戰]")
_PAGE = re.compile("(?i)page ?([0-9]{1,2})|第 ?([0-9]{1,2}) ?[页頁]")
_FILLING = re.compile(
    f"(?i){_STANDINGS}|\\b(?:show|me|the|our|club|for|of|in|all[ -]time)\\b|"
    "榜|查?看看?|查|一下|本群|俱[乐樂]部|的"
)


class Board(NamedTuple):
    game_id: str | None
    month: str | None
    """One that was named, such as 2027-01."""
    months_ago: int | None
    by_challenges: bool
    page: int
    other_words: str


def read_board(text: str) -> Board:
    def take(words: re.Pattern[str]) -> re.Match[str] | None:
        nonlocal text
        found, text = words.search(text), words.sub(" ", text, count=1)
        return found

    month, page = take(_MONTH), take(_PAGE)
    game = take(any_game_name())
    return Board(
        game_id=game_names()[game[0].lower()] if game else None,
        month=f"{month[1]}-{int(month[2]):02}" if month else None,
        months_ago=1 if take(_LAST_MONTH) else 0 if take(_THIS_MONTH) else None,
        by_challenges=bool(take(_CHALLENGES)),
        page=max(int(page[1] or page[2]), 1) if page else 1,
        other_words=" ".join(_FILLING.sub(" ", text).split()),
    )
