"""A deal named by its number, as in `replay 2` and `复盘第二局`."""

import re

_DIGITS = "一二三四五六七八九"
_NUMBER = f"[1-9][0-9]{{0,2}}|[{_DIGITS}]?十[{_DIGITS}]?|[{_DIGITS}]"
_DEAL = "[局把盘盤副]"

A_DEAL = f"(?:deal |第 ?)?(?:{_NUMBER})(?: ?{_DEAL})?|(?:the )?last (?:deal|hand|game)|[上这這]一?{_DEAL}"


def deal_number(text: str) -> int | None:
    """None for the last deal."""
    if not (found := re.search(_NUMBER, re.sub("[上这這]一", "", text))):
        return None
    if found[0].isascii():
        return int(found[0])
    tens, ten, units = found[0].rpartition("十")
    return (10 * (_DIGITS.find(tens) + 1) if ten else 0) + (_DIGITS.find(units) + 1 if units else 0)
