"""Wushik's options in words."""

from typing import Any

from paizhuo.games.wushik.options import WushikOptions
from paizhuo.notation.options import FLAG, NUMBER, Option, one_of, read_options
from paizhuo.notation.phrases import clauses, phrase
from paizhuo.text import Text

HELP = Text(
    "Options: 1000 (play on to 1000 points), base=5, min_pair_run=3 (a pair run needs three pairs), "
    "jokers, straights, next leads (when a trick's taker is out; usually the partner does).",
    "选项：千分场（默认单局场）、底分5、连对3对起（默认两对起）、带王、顺子、下家接风（默认对家接风）。",
)

_ROOMS = {"SINGLE|(?:ONE|1) DEAL|[单一1]局场?": "single", "(?:TO )?1000(?: POINTS|分场?)?|一?千分场?": "1000"}
_HEIRS = {"PARTNER|对家|队友": "partner", "NEXT(?: PLAYER| SEAT)?|下家": "next"}
_OPTIONS = (
    Option("room", one_of(_ROOMS, Text("single or 1000", "“单局”或“千分”")), "场次", words=_ROOMS),
    Option("base", NUMBER, "底分?", unit="分底"),
    Option(
        "min_pair_run",
        NUMBER._replace(pattern="[2-9二两三](?: PAIRS|对起?)?", read=lambda typed: NUMBER.read(typed[0])),
        "PAIR RUNS FROM|连对(?:最少对数|最少|至少)?",
        unit="连对",
    ),
    Option(
        "jokers",
        FLAG,
        "[带帶]?(?:大小)?王",
        words={
            "(?:WITH )?JOKERS?|[带帶有加](?:大小)?[王鬼]|大小王": True,
            "(?:NO|WITHOUT) JOKERS?|(?:不[带帶要]|无|去掉?)(?:大小)?[王鬼]": False,
        },
    ),
    Option(
        "straights",
        FLAG,
        "(?:可出)?[顺順]子",
        words={
            "(?:WITH )?STRAIGHTS?|(?:[带帶有]|可以?出?|能出)?[顺順]子": True,
            "(?:NO|WITHOUT) STRAIGHTS?|(?:不[带帶要]|无|没有|不[可能许]?出)[顺順]子": False,
        },
    ),
    Option(
        "lead_after_out",
        one_of(_HEIRS, Text("partner or next", "“对家”或“下家”")),
        "[接借]风",
        unit="LEADS(?: AFTER (?:GOING )?OUT)?|[接借]风",
        words={"[不无][接借]风": "next"},
    ),
)


def read(typed: str) -> dict[str, Any]:
    return read_options(typed, _OPTIONS, HELP)


def write(options: WushikOptions) -> Text:
    return clauses(
        [
            Text("one deal", "单局场") if options.room == "single" else Text("to 1000 points", "千分场"),
            phrase("base {base}", "底分{base}", base=options.base) if options.base > 1 else None,
            Text("pair runs from 3 pairs", "连对3对起") if options.min_pair_run == 3 else None,
            Text("jokers", "带王") if options.jokers else None,
            Text("straights", "可出顺子") if options.straights else None,
            Text("next leads after going out", "下家接风") if options.lead_after_out == "next" else None,
        ]
    )
