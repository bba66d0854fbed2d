"""Lanzhou mahjong's options in words."""

from typing import Any

from paizhuo.games.lanzhou.options import LanzhouOptions
from paizhuo.notation.options import FLAG, NUMBER, Option, read_options
from paizhuo.notation.phrases import clauses, counted, phrase
from paizhuo.text import Text

HELP = Text(
    "Options: deals=8, base=5, stakes=no (no run, zhan, lao or step), throw_dragons=no, seven_pairs=yes, "
    "wild chick (1s stands for any tile in a win).",
    "选项：8局、底分5、不带跑（没有跑、占、烙、步步高）、中发白不可甩、可胡七对、小鸡满天飞（胡牌时一条能当任何牌）。",
)

_CHICK = "(?:[小幺]鸡|[一1]条)"
_CHICKS_FLY = "(?:[小幺]鸡)?[满滿]天飞"
_OPTIONS = (
    Option("deals", NUMBER, "局数", unit="DEALS?|[局把盘]"),
    Option("base", NUMBER, "底分?", unit="分底"),
    Option(
        "stakes",
        FLAG,
        "跑占烙",
        words={"(?:WITH )?STAKES|带跑|跑占烙": True, "(?:NO|WITHOUT) STAKES|(?:不带|无)跑(?:占烙)?": False},
    ),
    Option(
        "throw_dragons",
        FLAG,
        "中发白可甩",
        words={
            "THROW[ _-]DRAGONS|中发白可甩": True,
            "NO THROWING DRAGONS|中发白不[可能]?甩|不甩中发白": False,
        },
    ),
    Option(
        "seven_pairs",
        FLAG,
        "(?:可胡)?七对",
        words={
            "(?:SEVEN|7)[ _-]PAIRS|(?:可胡|带)?[七7]小?对": True,
            "NO SEVEN PAIRS|(?:不可?胡|不带|无)七对": False,
        },
    ),
    Option(
        "wild_chick",
        FLAG,
        _CHICKS_FLY,
        words={
            f"(?:WITH )?WILD[ _-]CHICKS?|[带帶]?{_CHICKS_FLY}": True,
            f"{_CHICK}(?:万能|百搭|[当當]?[癞赖]子)|[带帶]{_CHICK}": True,
            f"(?:NO|WITHOUT) WILD[ _-]CHICKS?|(?:不[带帶要]|无)(?:{_CHICKS_FLY}|{_CHICK})": False,
        },
    ),
)


def read(typed: str) -> dict[str, Any]:
    return read_options(typed, _OPTIONS, HELP)


def write(options: LanzhouOptions) -> Text:
    return clauses(
        [
            counted(options.deals, "deal", "局"),
            phrase("base {base}", "底分{base}", base=options.base) if options.base > 1 else None,
            None if options.stakes else Text("no stakes", "不带跑"),
            None if options.throw_dragons else Text("no throwing dragons", "中发白不可甩"),
            Text("seven pairs", "可胡七对") if options.seven_pairs else None,
            Text("wild chick", "小鸡满天飞") if options.wild_chick else None,
        ]
    )
