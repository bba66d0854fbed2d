"""Standings as CSV for Excel, which guesses both a file's encoding and what each cell is."""

import csv
import re
from collections.abc import Iterable, Mapping
from io import StringIO
from unicodedata import category, normalize

from paizhuo.text import Lang, Text
from paizhuo_api.service.accounts.likeness import unmistakable

_BYTE_ORDER_MARK = "\ufeff"
"""Without it Excel reads UTF-8 as the system's code page, and garbles Chinese."""

# The name is first: where Excel splits at semicolons instead, it heeds only a quote that starts a line.
_COLUMNS = {
    "name": Text("name", "名字"),
    "rank": Text("rank", "名次"),
    "rating": Text("rating", "等级分"),
    "rated": Text("rated", "计等级分桌数"),
    "tables": Text("tables", "桌数"),
    "wins": Text("wins", "胜场"),
    "score": Text("score", "总分"),
    "challenge_points": Text("challenge_points", "同牌赛积分"),
    "player": Text("player", "玩家 ID"),
}
_WORDS_THAT_ARE_VALUES = re.compile(
    r"(?i)(?:true|false) *|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./,-]*\d[\d ./,:-]*|"
    r"[〇一二三四五六七八九十上下午\d]+[年月时時][〇一二三四五六七八九十\d]+[〇一二三四五六七八九十\d月日分秒]*"
)


def as_csv(rows: Iterable[Mapping[str, object]], lang: Lang) -> str:
    file = StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(title.say(lang) for title in _COLUMNS.values())
    for row in rows:
        cells = {**row, "name": unmistakable(str(row["name"])).say(lang)}
        writer.writerow(_cell(cells[column]) for column in _COLUMNS)
    return _BYTE_ORDER_MARK + file.getvalue()


def _cell(value: object) -> object:
    """Quotes do not stop Excel from running =1+1 or making 007 a number. An apostrophe in front does."""
    if not isinstance(value, str):
        return value
    folded = normalize("NFKC", value)
    starts_as_text = folded[:1].isalpha() or category(folded[:1] or " ") == "So"
    return value if starts_as_text and not _WORDS_THAT_ARE_VALUES.fullmatch(folded) else f"'{value}"
