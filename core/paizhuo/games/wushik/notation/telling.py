"""Tells a player what is in their hand, what is on the table and what has happened."""

from itertools import groupby

from paizhuo.games.wushik.deck import JOKERS, RANK_OF
from paizhuo.games.wushik.forms import (
    AnyEvent,
    WushikPayout,
    WushikPenalty,
    WushikResult,
    WushikSight,
    WushikTally,
    WushikView,
)
from paizhuo.games.wushik.options import WushikOptions
from paizhuo.games.wushik.state import SEATS, TEAMS, team_of
from paizhuo.games.wushik.working import working_of
from paizhuo.notation.card_names import count_of_cards, count_of_points, write_card, write_cards
from paizhuo.notation.contract import SeatNames
from paizhuo.notation.phrases import clauses, joined, labelled, lines, listed, noted, phrase, signed, spaced
from paizhuo.text import Text

RULES = Text(
    "Wushik (510K): four play, partners opposite, with two decks and usually no jokers. "
    "Ranks rise from 3 to A, then 2. "
    "Lead a single, pair, triple, or run of pairs or triples (no 2s); the others beat it in kind or pass. "
    "Mixed 510K < pure 510K (♦ < ♣ < ♥ < ♠) < bombs of four or more, and these beat anything else. "
    "The last to play takes the trick: 5 points for a 5, and 10 for a 10 or K. "
    "A bomb of five or more that takes a trick earns bonuses. The deal ends when both of a team are out. "
    "The first out gains 20; whoever is left loses 20 and the points in their hand. More points win.",
    "五十K：四人两副牌，默认不带王，对家一队。3 最小，2 最大。可出单张、对子、三张、连对、飞机（不能连 2），"
    "下家出同牌型更大的牌或不要。副五十K < 正五十K（♦ < ♣ < ♥ < ♠）< 炸弹（四张起），都能压普通牌型。"
    "每轮最大的一家收分：5 算 5 分，10 和 K 算 10 分；用五张以上的炸弹收下一轮另有彩头。"
    "一队两人都出完即结束：头游加 20 分，没出完的扣 20 分和手里的分。分多的一队获胜。",
)

_KINDS: dict[str, Text] = {
    "straight": Text("straight", "顺子"),
    "pair_run": Text("pair run", "连对"),
    "triple_run": Text("triple run", "飞机"),
    "mixed_510k": Text("mixed 510K", "副五十K"),
    "pure_510k": Text("pure 510K", "正五十K"),
    "bomb": Text("bomb", "炸弹"),
}
_FOUR_JOKERS = Text("the highest bomb", "天王炸")
_PLACES = (Text("out first", "头游"), Text("out second", "二游"), Text("out third", "三游"))
_TERMS = {
    "win": Text("the win", "获胜"),
    "margin": Text("margin ({count} × {step} points)", "分差（{count} 个 {step} 分）"),
    "bonuses": Text("bonuses, less the others'", "彩头相抵"),
    "room": Text("the room ({count} bases)", "赢下千分场（{count} 倍底分）"),
}
_ROOMS = {
    "tied": Text("The totals are level, so the room goes on.", "累计分相同，继续下一局。"),
    "out_of_deals": Text(
        "That was the last deal, so the room ends as it stands.", "局数已满，按累计分结束。"
    ),
}


def prompt(sight: WushikSight) -> Text:
    last = sight.decision["to_beat"]
    if last is None:
        return Text("Your lead: play any combination.", "轮到你先出牌，任意牌型都可以。")
    play, points = _play(last["kind"], last["cards"]), sight.view["trick_points"]
    if not sight.decision["plays"]:
        return phrase("You cannot beat {play}: pass.", "你压不过 {play}，只能不要。", play=play)
    if team_of(last["seat"]) == team_of(sight.seat):
        ask = phrase("Beat your partner's {play}, or pass.", "对家出了 {play}，请压牌或不要。", play=play)
    else:
        ask = phrase("Beat {play}, or pass.", "要压 {play}，请出牌或不要。", play=play)
    at_stake = phrase("The trick holds {points} points.", "桌上有 {points} 分。", points=points)
    return joined([ask, at_stake if points else None], " ", "")


def hand(view: WushikView) -> Text:
    cards = view["hand"]
    if not cards:
        return Text("You have no cards left.", "你的牌已经出完了。")
    return phrase(
        "Your hand, {count}: {cards}",
        "手牌 {count}：{cards}",
        count=count_of_cards(len(cards)),
        cards=_by_rank(cards),
    )


def table(options: WushikOptions, view: WushikView, names: SeatNames) -> Text:
    rows: list[Text] = []
    if options.room == "1000":
        rows.append(phrase("Deal {deal}", "第 {deal} 局", deal=view["deal"]))
    for team in TEAMS:
        seats = [seat for seat in SEATS if team_of(seat) == team]
        score = [count_of_points(sum(view["points"][seat] for seat in seats))]
        if bonuses := sum(view["bonuses"][seat] for seat in seats):
            score.append(_bonuses(bonuses))
        if options.room == "1000":
            score.append(phrase("{total} before", "此前 {total} 分", total=view["totals"][team]))
        rows.append(labelled(listed(_seat(view, seat, names) for seat in seats), clauses(score)))
    if last := view["to_beat"]:
        rows.append(
            phrase(
                "To beat: {play} from {who}, with {points} in the trick",
                "当前最大：{who} 的 {play}，桌上 {points}",
                who=names[last["seat"]],
                play=_play(last["kind"], last["cards"]),
                points=count_of_points(view["trick_points"]),
            )
        )
    return lines(rows)


def event(event: AnyEvent, names: SeatNames) -> Text | None:
    who = names[event["seat"]]
    match event["type"]:
        case "hand_dealt" if "cards" in event:
            return phrase(
                "{who} is dealt {cards}", "{who} 拿到 {cards}", who=who, cards=_by_rank(event["cards"])
            )
        case "lead_given":
            return phrase("{who} leads", "{who} 先出", who=who)
        case "played":
            play = _play(event["kind"], event["cards"])
            return phrase("{who} plays {play}", "{who} 出 {play}", who=who, play=play)
        case "passed":
            return phrase("{who} passes", "{who} 不要", who=who)
        case "went_out":
            return phrase(
                "{who} is {place}", "{who} 出完了，{place}", who=who, place=_PLACES[event["place"] - 1]
            )
        case "trick_taken" if event["points"] or event["bonuses"]:
            points = count_of_points(event["points"])
            taken = phrase("{who} takes {points}", "{who} 得 {points}", who=who, points=points)
            return clauses([taken, _bonuses(event["bonuses"]) if event["bonuses"] else None])
        case "trick_taken":
            return phrase("{who} takes the trick", "{who} 这一轮最大", who=who)
    return None


def result(options: WushikOptions, result: WushikResult, names: SeatNames) -> Text:
    winners, working = result["winning_team"], working_of(options, result)
    won = phrase(
        "{team} win the deal, {won} to {lost}",
        "{team} 赢下本局，{won} 比 {lost}",
        team=_team(winners, names),
        won=result["team_points"][winners],
        lost=result["team_points"][1 - winners],
    )
    by_seat = zip(names, result["tallies"], working["penalties"], strict=True)
    rows: list[Text | None] = [
        won if result["margin"] else noted(won, Text("a tie goes to the first out", "同分时头游一方获胜")),
        *(labelled(name, _tally(tally, penalty)) for name, tally, penalty in by_seat),
    ]
    if any(result["bonuses"]) and not working["bonuses_score"]:
        rows.append(Text("Bonuses do not score in this room.", "千分场的彩头不计分。"))
    if options.room == "1000":
        totals = (noted(_team(team, names), result["totals"][team]) for team in TEAMS)
        rows += [labelled(Text("Totals", "累计"), joined(totals, "; ", "；")), _ROOMS.get(working["room"])]
    if payout := working["payout"]:
        rows.append(_payout(payout, working["margin_step"], names))
    if scores := result["scores"]:
        gains = (spaced([name, signed(score)]) for name, score in zip(names, scores, strict=True))
        rows.append(labelled(Text("Scores", "结算"), clauses(gains)))
    return lines(rows)


def _payout(payout: WushikPayout, step: int, names: SeatNames) -> Text:
    terms = (
        spaced([phrase(*_TERMS[term["cause"]], count=term["count"], step=step), signed(term["amount"])])
        for term in payout["terms"]
        if term["count"]
    )
    return phrase(
        "{team}, each: {terms} = {total}",
        "{team} 每人：{terms}，合计 {total}",
        team=_team(payout["team"], names),
        terms=clauses(terms),
        total=signed(payout["total"]),
    )


def _by_rank(cards: list[str]) -> Text:
    groups = (list(group) for _, group in groupby(cards, RANK_OF.__getitem__))
    return spaced(joined(map(write_card, group), " " if group[0] in JOKERS else "", "") for group in groups)


def _play(kind: str, cards: list[str]) -> Text:
    if kind not in _KINDS:
        return write_cards(cards)
    return noted(write_cards(cards), _FOUR_JOKERS if cards[0] in JOKERS else _KINDS[kind])


def _seat(view: WushikView, seat: int, names: SeatNames) -> Text:
    out = view["out"]
    state = _PLACES[out.index(seat)] if seat in out else count_of_cards(view["hand_sizes"][seat])
    return noted(names[seat], state)


def _team(team: int, names: SeatNames) -> Text:
    return joined((names[seat] for seat in SEATS if team_of(seat) == team), " and ", "、")


def _bonuses(count: int) -> Text:
    return Text(f"{count} bonus{'' if count == 1 else 'es'}", f"{count} 个彩头")


def _tally(tally: WushikTally, penalty: WushikPenalty) -> Text:
    parts = [phrase("took {taken}", "得 {taken} 分", taken=tally["taken"])]
    if tally["first_out"]:
        parts.append(phrase("+{gain} for going out first", "头游 +{gain}", gain=tally["first_out"]))
    if tally["penalty"]:
        left = _by_rank(tally["cards_left"])
        parts.append(
            phrase("-{loss} for holding {left}", "剩 {left} 扣 {loss}", loss=penalty["holding"], left=left)
        )
    if penalty["points"]:
        parts.append(phrase("-{loss} for their points", "手里的分再扣 {loss}", loss=penalty["points"]))
    if tally["bonuses"]:
        parts.append(_bonuses(tally["bonuses"]))
    return clauses(parts)
