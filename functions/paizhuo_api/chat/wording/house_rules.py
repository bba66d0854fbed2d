"""The rules in which a table differs from its game's default, and what each means."""

from collections.abc import Iterable, Iterator, Sequence

from paizhuo.notation.phrases import clauses, joined, lines, phrase
from paizhuo.options import HouseRule, Options
from paizhuo.table.model import Table
from paizhuo.table.views import house_rules_of
from paizhuo.text import Text
from paizhuo_api.chat.reading.tags import tag

MOST_TABLES_EXPLAINED = 2
HOW_TO_ASK = Text("“rules” explains these.", "发送“规则”可以看说明。")


def explained(options: Options, names: Iterable[str]) -> Text | None:
    found = [joined([options.saying(name), options.explanation(name)], " — ", "——") for name in names]
    return lines(found) if found else None


def names_of(rules: Sequence[HouseRule]) -> list[str]:
    return [rule["option"] for rule in rules]


def at_tables(tables: Sequence[Table]) -> Iterator[Text]:
    unusual = [(table, rules) for table in tables if (rules := house_rules_of(table))]
    for table, rules in unusual[:MOST_TABLES_EXPLAINED]:
        heading = phrase("House rules at {tag}:", "{tag} 本桌规则：", tag=tag(table))
        yield lines([heading, explained(table.game_options, names_of(rules)), ""])
    if unusual:
        yield Text("Otherwise, as usual:", "其余照常：")


def how_to_ask(table: Table) -> Text | None:
    return HOW_TO_ASK if house_rules_of(table) else None


def for_newcomer(table: Table) -> Text | None:
    """For someone who sits down from another chat, and so has not read of the table's opening."""
    if not (rules := house_rules_of(table)):
        return None
    return phrase(
        "House rules: {names}. {ask}",
        "本桌规则：{names}。{ask}",
        names=clauses(Text(**rule["name"]) for rule in rules),
        ask=HOW_TO_ASK,
    )
