"""Shengji's options in words."""

import re
from collections.abc import Mapping
from typing import Any

from paizhuo.games.shengji.options import ShengjiOptions
from paizhuo.notation.card_names import write_rank
from paizhuo.notation.card_reading import RANK_WORDS
from paizhuo.notation.options import FLAG, NUMBER, Option, Value, one_of, read_options
from paizhuo.notation.phrases import clauses, counted, phrase
from paizhuo.notation.spelling import tidy
from paizhuo.shuffle import MOST_DEALS
from paizhuo.text import Text

HELP = Text(
    "Options: decks=3 (1 to 4), colours (one deck, red and black), friends, players=6 (3 to 8), "
    "6 players fixed (or 8), deals=8, start_level=5, goal=K (A+ to pass the ace), must_play=5,10,K.\n"
    "House rules: permanent 2s, taking the kitty, turning the kitty, jack hook, no throws, throw penalty 10, "
    "20 points a level, flat kitty, linear kitty, no joker bids, protected triples, own copies do not count. "
    "“rules jack hook” explains one.",
    "选项：3副（1 到 4 副）、红黑（一副牌分两色）、找朋友、6人（3 到 8 人）、6人对家（或 8 人）、8局、"
    "从5打起、打到K（或“打过A”）、必打5 10 K。\n"
    "自选规则：常主、炒地皮、翻底、勾到底、不许甩牌、甩错罚10分、20分一级、抠底双倍、抠底线性、"
    "不许亮王、三同张不拆、自家出的不算。想看说明，发送“规则 勾到底”。",
)

_RANK = "10|[2-9TJQKA二三四五六七八九十]"
# In `必打5 10 K 8局` the 8 belongs to the next option.
_NEXT_OPTION = (
    r"(?:\d+|十?[二三四五六七八九]|十) ?"
    r"(?:[副人局把分]|[是为作]?常主|同?张|(?:DECK|PLAYER|DEAL|POINT)S?\b(?! ?[=:]))"
)
_RANKS = rf"(?:(?!{_NEXT_OPTION})(?:{_RANK})[ ,、/]*)+"
_FRIENDS_AND_NUMBER = re.compile(
    rf"(FRIENDS|找朋友) ?(?:FOR )?(?!{_NEXT_OPTION})(\d+|[三四五六七八])(?= ?$|[ ,、](?!起|必打|个人))"
)
_A_SIDE = re.compile(r"(?<!\d)([234二三四]) ?(?:VS?|[对打]|A SIDE) ?(?:\1(?!\d)|(?<=SIDE))")
_NONE = r"NONE|NO|无|\[\]"


def _read_ranks(typed: str) -> list[str]:
    return [] if re.fullmatch(_NONE, typed) else [RANK_WORDS[rank] for rank in re.findall(_RANK, typed)]


_A_RANK = Text("a rank from 2 to A", " 2 到 A 的点数")
_LEVEL = Value(_RANK, RANK_WORDS.__getitem__, _A_RANK)
_GOAL = Value(rf"A\+|{_RANK}", lambda typed: RANK_WORDS.get(typed, typed), _A_RANK)
_LEVELS = Value(rf"{_NONE}|\[?{_RANKS}", _read_ranks, Text("ranks, such as 5,10,K", "点数，如 5 10 K"))
_MULTIPLIER = one_of(
    {"POWER|指数|翻番": "power", "DOUBLE|LINEAR|线性": "double", "FLAT|(?:固定|一律)?[双两二2]倍": "flat"},
    Text("power, linear or flat", "“指数”“线性”或“双倍”"),
)
_POINTS = NUMBER._replace(
    pattern=f"(?:{NUMBER.pattern})(?: ?(?:分|POINTS))?",
    read=lambda typed: NUMBER.read(re.sub(" ?(?:分|POINTS)", "", typed)),
)
_STEP = _POINTS._replace(
    pattern=f"NONE|{_POINTS.pattern}", read=lambda typed: None if typed == "NONE" else _POINTS.read(typed)
)
_ALL_PASS = {"KITTY|翻底": "kitty", "NO[ _-]?TRUMPS?|打?无主": "no_trump"}
_WITH, _WITHOUT = (
    "(?:WITH |带|打|有|要|可以?|允许)?",
    "(?:NO |WITHOUT |不[许准让能可带打要用]?|不可以|不允许|禁止?|无|没有)",
)


def _rule(name: str, called: str, *, other_words: Mapping[str, bool] = {}) -> Option:
    """A rule that is named to have it, and denied not to: 常主, 不带常主."""
    words = {f"{_WITH}(?:{called})": True, f"{_WITHOUT}(?:{called})": False}
    return Option(name, FLAG, called, words=words | dict(other_words))


_DECKS_BY_POINTS = {"(?:40|四十|打?百)分": 1, "(?:80|八十)分": 2, "(?:120|一百二十)分": 3, "160分": 4}
_FIXED_SIDES = (
    "固定(?:对家|搭档|队友|伙伴)?|打?对家|不找朋友|(?:IN )?(?:FIXED(?: SIDES| TEAMS| PARTNERS)?|TWO SIDES)"
)
_OPTIONS = (
    Option("friends", FLAG, "找朋友", words={"(?:FINDING )?FRIENDS|找朋友": True, _FIXED_SIDES: False}),
    Option("players", NUMBER, "人数", unit="PLAYERS?|个?人[局场]?"),
    Option("decks", NUMBER, "几副牌|副数", unit="DECKS?|[副幅付]牌?", words=_DECKS_BY_POINTS),
    Option("colours", FLAG, "COLORS|红黑(?:两色)?", words={"(?:TWO |2 )?COLOU?RS|红黑(?:两色)?|两色": True}),
    Option("start_level", _LEVEL, "FROM|START|从几打起|起始", unit="起", around=("从", "打起|开始")),
    Option("goal", _GOAL, "TO|升到几获胜|[打升]到", words={"PAST THE ACE|打?过 ?A": "A+"}),
    Option("deals", NUMBER, "(?:最多)?局数", unit="DEALS?|[局把盘]"),
    Option("must_play", _LEVELS, "必打", unit="必打", words={"无必打|不必打": []}),
    Option("kitty_multiplier", _MULTIPLIER, "KITTY|[抠扣]底(?:倍数)?", unit="KITTY|[抠扣]底"),
    _rule("throws", "THROWS|THROWING|甩牌", other_words={f"{_WITHOUT}甩": False}),
    Option(
        "throw_penalty",
        _POINTS,
        "PENALTY|(?:甩错牌?|甩牌(?:失败)?|错甩)[罚扣]分?|罚分?",
        unit="PENALTY|FOR A FAILED THROW",
        words={"NO (?:THROW )?PENALTY|(?:甩错)?不罚分?": 0},
    ),
    Option(
        "step",
        _STEP,
        "几分一级|每级|级差",
        unit="(?:A|PER|TO A) LEVEL|(?:升?[一1]|每|/)[级档]",
        around=("每", "升?[一1][级档]"),
    ),
    _rule("permanent_twos", "PERMANENT[ _-](?:2S|TWOS)|(?:[2二] ?[是为作]?)?[常长]主|硬主"),
    _rule(
        "joker_bids", "JOKER[ _-]BIDS|亮王|用?王亮主|[亮叫反]无主", other_words={f"王{_WITHOUT}亮主?": False}
    ),
    Option(
        "all_pass",
        one_of(_ALL_PASS, Text("kitty or no_trump", "“翻底”或“无主”")),
        "无人亮主时",
        words={
            f"TURN(?:ING)? THE KITTY|{_WITH}翻底(?:牌|定主)?": "kitty",
            f"{_WITHOUT}翻底": "no_trump",
            **{f"[无没]人亮主?[时就则]?[: ]?(?:{way})": value for way, value in _ALL_PASS.items()},
        },
    ),
    _rule("kitty_theft", "KITTY[ _-]THEFT|(?:TAK|STEAL)(?:E|ING)? THE KITTY|[炒抄](?:地皮|底皮?)"),
    _rule(
        "protect_groups",
        "PROTECT(?:ED)?[ _-](?:GROUPS|TRIPLES)",
        other_words={"三同?张不拆|不拆三同?张|保护三同?张": True, "三同?张要拆|要?拆三同?张": False},
    ),
    _rule("jack_hook", "(?:JACK[ _-])?HOOK|(?:J?[勾钩]|J|一[勾钩J])到底"),
    _rule(
        "skip_own_copies",
        "SKIP[ _-]OWN[ _-]COPIES",
        other_words={
            "OWN COPIES (?:DO NOT|DON['’]T) COUNT|(?:自家|自己|庄家)[出打]?的?不算": True,
            "OWN COPIES COUNT|(?:自家|自己|庄家)[出打]?的?也算": False,
        },
    ),
)


_WORDED_APART = ("friends", "players", "decks", "colours", "start_level", "goal", "deals", "must_play")


def read(typed: str) -> dict[str, Any]:
    """What follows from another option may be left out: six find friends, and colours have one deck."""
    text = _A_SIDE.sub(lambda side: f" PLAYERS={2 * NUMBER.read(side[1])} FIXED ", tidy(typed))
    chosen = read_options(_FRIENDS_AND_NUMBER.sub(r"\1 PLAYERS=\2", text), _OPTIONS, HELP)
    if chosen.get("players", 4) != 4 or chosen.get("skip_own_copies"):
        chosen.setdefault("friends", True)
    if chosen.get("colours"):
        chosen.setdefault("decks", 1)
    if chosen.get("protect_groups") and not chosen.get("friends"):
        chosen.setdefault("decks", 3)
    return chosen


def write(options: ShengjiOptions) -> Text:
    parts = [counted(options.decks, "deck", "副牌")]
    if options.friends:
        parts = [Text("finding friends", "找朋友"), counted(options.players, "player", "人"), *parts]
    elif options.players > 4:
        parts = [counted(options.players, "player", "人"), Text("fixed sides", "固定对家"), *parts]
    if options.colours:
        parts.append(Text("two colours", "红黑两色"))
    if options.start_level != "2":
        parts.append(phrase("from {rank}", "从{rank}打起", rank=write_rank(options.start_level)))
    if options.goal == "A+":
        parts.append(Text("past the ace", "打过A"))
    elif options.goal != "A":
        parts.append(phrase("to {rank}", "打到{rank}", rank=write_rank(options.goal)))
    if options.deals < MOST_DEALS:
        parts.append(counted(options.deals, "deal", "局"))
    if ranks := " ".join(map(write_rank, options.must_play)):
        parts.append(phrase("must play {ranks}", "必打 {ranks}", ranks=ranks))
    elif options.friends:
        parts.append(Text("must play none", "无必打"))
    for rule in options.house_rules(but=_WORDED_APART):
        parts.append(Text(rule["name"]["en"].lower(), rule["name"]["zh"]))
    return clauses(parts)
