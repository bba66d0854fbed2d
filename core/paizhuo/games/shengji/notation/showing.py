"""Shows the rules, a hand and the table."""

from collections.abc import Iterator

from paizhuo.games.shengji.decisions import burier_in
from paizhuo.games.shengji.forms import ShengjiCallState, ShengjiTrick, ShengjiView
from paizhuo.games.shengji.notation.scores import penalties, score
from paizhuo.games.shengji.notation.writing import write_call, write_trump
from paizhuo.games.shengji.options import ShengjiOptions
from paizhuo.notation.card_names import count_of_cards, count_of_points, write_card, write_cards, write_rank
from paizhuo.notation.contract import SeatNames
from paizhuo.notation.phrases import clauses, joined, labelled, lines, listed, noted, phrase, spaced, together
from paizhuo.text import Text

RULES = Text(
    "Shengji (Tractor): everyone declares at once with level cards or jokers, and the strongest sets trump. "
    "The dealer takes the kitty, buries as many cards and leads. Jokers and level cards are always trumps. "
    "Follow the suit and the shape led: pairs to a pair, a tractor to a tractor. "
    "A throw of several parts fails if anyone could beat one. "
    "The attackers collect 5s, 10s and Ks, and the kitty, multiplied, if they take the last trick. "
    "With 40 points for each deck they take the deal; otherwise the dealer's side rises. "
    "The first to A wins. "
    "When finding friends (3 to 8 players), the dealer calls cards, and whoever plays them joins that side.",
    "升级：大家同时用级牌或王亮主，最大的定主。庄家拿底牌、扣底后先出。王和级牌都是主。"
    "跟牌要跟花色和牌型：有对跟对，有拖拉机跟拖拉机。甩牌时只要有一部分被别人压得住就算失败。"
    "闲家抓 5、10、K 的分，最后一轮赢了可以抠底翻倍。每副牌抓到 40 分（两副即 80 分）就上台，"
    "否则庄家一方升级；先升到 A 的获胜。找朋友（3 到 8 人）由庄家叫牌，打出所叫的牌就加入庄家一方。",
)

_PHASES = {
    "declare": Text("Everyone is declaring.", "正在亮主。"),
    "bury": Text("The dealer is burying.", "庄家正在扣底。"),
    "theft": Text("The others are deciding whether to take the kitty.", "正在问各家炒不炒地皮。"),
    "call": Text("The dealer is calling friends.", "庄家正在叫朋友。"),
    "spill": Text("Spare levels are being spilled.", "正在处理盈爆的级数。"),
    "gift": Text("Spare levels are being spilled.", "正在处理盈爆的级数。"),
}
_BEATEN = {
    "stronger": Text(
        "Your {own} was beaten by the stronger {theirs}.", "你亮的 {own} 被更大的 {theirs} 反了。"
    ),
    "earlier": Text(
        "Your {own} was beaten by {theirs}: as strong, but drawn first.",
        "你亮的 {own} 和 {theirs} 一样大，但对方先摸到。",
    ),
    "nearer": Text(
        "Your {own} was beaten by {theirs}: as strong, but nearer after the player who buried.",
        "你亮的 {own} 和 {theirs} 一样大，但从扣底的人数起，对方在前。",
    ),
}
_HOOK = Text(
    "Jack hook: if the attackers take the deal and win the last trick with jacks, "
    "the dealer's side falls to 2.",
    "勾到底：闲家上台并且用 J 赢下最后一轮，庄家一方就降回 2。",
)


def hand(view: ShengjiView) -> Text:
    if not view["hand"]:
        return Text("You have no cards left.", "你的牌已经出完了。")
    count = count_of_cards(len(view["hand"]))
    rows = [
        phrase(
            "Your hand, {count} ({contract}):",
            "手牌 {count}（{contract}）：",
            count=count,
            contract=_contract(view),
        )
    ]
    for suit in view["suits"]:
        cards = write_cards(suit["cards"])
        rows.append(labelled(Text("Trumps", "主"), cards) if suit["suit"] == "trump" else cards)
    if kitty := view.get("kitty"):
        label = Text("From the kitty", "其中底牌") if view["phase"] == "bury" else Text("Buried", "已扣底牌")
        rows.append(labelled(label, write_cards(kitty)))
    for theft in view.get("thefts", []):
        if theft.get("kitty", kitty) != kitty:
            en, zh = "The kitty that {cards} took", "被 {cards} 炒走的底牌"
            rows.append(
                labelled(phrase(en, zh, cards=write_cards(theft["cards"])), write_cards(theft["kitty"]))
            )
    if answer := view.get("answer"):
        rows.append(labelled(Text("You declared", "你已亮"), write_cards(answer)))
    elif answer is not None:
        rows.append(Text("You passed.", "你已选择不炒。" if view["phase"] == "theft" else "你已选择不亮。"))
    if (beaten := view.get("beaten")) and (winning := view["declaration"]):
        own, theirs = write_cards(beaten["cards"]), write_cards(winning["cards"])
        rows.append(phrase(*_BEATEN[beaten["by"]], own=own, theirs=theirs))
    return lines(rows)


def table(options: ShengjiOptions, view: ShengjiView, names: SeatNames) -> Text:
    heading = [phrase("Deal {number}", "第 {number} 局", number=view["deal_number"]), _contract(view)]
    if view["trump"] is not None:
        points, needed = view["attacker_points"], view["needed"]
        heading.append(
            phrase("attackers {points}/{needed}", "闲家 {points}/{needed} 分", points=points, needed=needed)
        )
        heading.append(
            phrase(
                "dealer's side {points}",
                "庄家一方 {points} 分",
                points=view["dealer_side_points"],
            )
        )
    rows: list[Text | None] = [clauses(heading)]
    if spilling := view["spilling"]:
        scored = score(
            options,
            spilling["result"],
            spilling["working"],
            [numbered(seat, names) for seat in range(options.players)],
        )
        return lines([*rows, scored, _PHASES[view["phase"]]])
    rows += _each_seat(view, names) if options.friends else _each_side(view, names)
    rows += _house_rules_at_work(view, names)
    if view["calls"]:
        rows.append(
            labelled(Text("Called", "叫的朋友"), listed(_call(call, names) for call in view["calls"]))
        )
    if view["trick"] and view["trick"]["plays"]:
        rows.append(_trick(Text("This trick", "本轮"), view["trick"], names))
    elif view["last_trick"] and view["phase"] == "play":
        rows.append(_trick(Text("Last trick", "上一轮"), view["last_trick"], names))
    if view["phase"] == "bury" and "thefts" in view:
        who = names[burier_in(view)]
        return lines([*rows, phrase("{who} is burying again.", "{who} 正在重新扣底。", who=who)])
    return lines([*rows, _PHASES.get(view["phase"])])


def turning(cards: list[str]) -> Text:
    en, zh = "Nobody declares, and the kitty turns up {cards}", "无人亮主，翻底 {cards}"
    return phrase(en, zh, cards=spaced(map(write_card, cards)))


def taking_the_kitty(who: Text, cards: list[str]) -> Text:
    en, zh = "{who} declares {cards} for the kitty", "{who} 亮 {cards} 炒地皮"
    return phrase(en, zh, who=who, cards=write_cards(cards))


def numbered(seat: int, names: SeatNames) -> Text:
    return phrase("{number}. {who}", "{number}号 {who}", number=seat + 1, who=names[seat])


def failed_throw(options: ShengjiOptions, who: Text, cards: list[str]) -> Text:
    """With four decks there are two causes, and which one it was is hidden in the other hands."""
    causes = [Text("another hand could beat a part of it", "其中有别人压得住的牌")]
    if options.decks == 4:
        causes.append(Text("nobody else holds the suit", "别人都没有这门花色"))
    failure = phrase(
        "{who} fails to throw {cards}: {why}",
        "{who} 甩 {cards} 失败：{why}",
        who=who,
        cards=write_cards(cards),
        why=joined(causes, ", or ", "，或者"),
    )
    penalty = phrase("a penalty of {points} points", "罚 {points} 分", points=options.throw_penalty)
    return joined([failure, penalty if options.throw_penalty else None], "; ", "；")


def _house_rules_at_work(view: ShengjiView, names: SeatNames) -> Iterator[Text]:
    if "turned" in view:
        yield turning(view["turned"])
    for theft in view.get("thefts", []):
        yield taking_the_kitty(names[theft["seat"]], theft["cards"])
    if "penalty" in view:
        yield penalties(view["penalty"], names)
    if "hook" in view:
        yield _HOOK


def _contract(view: ShengjiView) -> Text:
    level = phrase("level {level}", "打 {level}", level=write_rank(view["level"]))
    return clauses([level, write_trump(view["trump"]) if view["trump"] else None])


def _each_side(view: ShengjiView, names: SeatNames) -> list[Text]:
    def name(seat: int) -> Text:
        return (
            phrase("{who} (dealer)", "{who}（庄）", who=names[seat])
            if seat == view["dealer"]
            else names[seat]
        )

    return [
        labelled(
            together(map(name, range(seat, len(view["levels"]), 2))),
            phrase("level {level}", "打 {level}", level=write_rank(view["levels"][seat])),
        )
        for seat in (0, 1)
    ]


def _each_seat(view: ShengjiView, names: SeatNames) -> list[Text]:
    rows = []
    for seat, level in enumerate(view["levels"]):
        facts = [phrase("level {level}", "打 {level}", level=write_rank(level))]
        if seat in view["dealer_side"]:
            facts.append(Text("dealer", "庄家") if seat == view["dealer"] else Text("friend", "朋友"))
        if view["points"][seat]:
            facts.append(count_of_points(view["points"][seat]))
        rows.append(labelled(numbered(seat, names), clauses(facts)))
    return rows


def _call(call: ShengjiCallState, names: SeatNames) -> Text:
    if "lost" in call:
        state = Text("can no longer come", "已作废")
    elif call["seat"] is None and "skipped" in call:
        en, zh = "{played} counted, {skipped} not", "已数到 {played} 张，另有 {skipped} 张不算"
        state = phrase(en, zh, played=call["played"], skipped=call["skipped"])
    elif call["seat"] is None:
        state = phrase("{played} played", "已出 {played} 张", played=call["played"])
    else:
        state = names[call["seat"]]
    return noted(write_call(call["card"], call["nth"]), state)


def _trick(label: Text, trick: ShengjiTrick, names: SeatNames) -> Text:
    heading = phrase(
        "{label}, {points}:", "{label} {points}：", label=label, points=count_of_points(trick["points"])
    )
    highest = Text("(highest)", "（最大）")
    plays = (
        spaced(
            [
                names[play["seat"]],
                write_cards(play["cards"]),
                highest if play["seat"] == trick["winner"] else None,
            ]
        )
        for play in trick["plays"]
    )
    return lines([heading, *plays])
