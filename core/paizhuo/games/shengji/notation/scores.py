"""Says how a deal was scored, with its working."""

from collections import Counter
from collections.abc import Iterable

from paizhuo.games.shengji.forms import Ending, ShengjiPenalty, ShengjiResult, ShengjiWorking, Stop
from paizhuo.games.shengji.options import ShengjiOptions
from paizhuo.notation.card_names import count_of_cards, count_of_points, write_cards, write_rank
from paizhuo.notation.contract import SeatNames
from paizhuo.notation.phrases import clauses, counted, labelled, lines, listed, noted, phrase, signed
from paizhuo.text import Text

_SWEEPS = {3: Text("a big sweep", "大光"), 2: Text("a small sweep", "小光")}
_MULTIPLIERS = {
    "power": Text(
        "the last lead's largest part had {cards}, and each doubles it",
        "最后一轮最大的牌型有 {cards}，每张翻一倍",
    ),
    "double": Text(
        "the last lead's largest part had {cards}, and each counts 2",
        "最后一轮最大的牌型有 {cards}，每张算 2 倍",
    ),
    "flat": Text("it always counts twice here", "本桌抠底一律双倍"),
    "each_card": Text(
        "the points that its losers played, times the {cards} led", "输的一方出的分，乘以首家出的 {cards}"
    ),
}
_HOOKED = Text(
    "Jack hook: the attackers won the last trick with jacks, so the dealer's side falls to 2",
    "勾到底：闲家用 J 赢了最后一轮，庄家一方降回 2",
)
_STOPS: dict[Stop, Text] = {
    "goal": Text("stopped at the goal", "已到终点"),
    "reached_must_play": Text("stopped at must-play {level}", "{level} 必打，不能跳过"),
    "on_must_play": Text(
        "must-play {level} is left only by winning on the dealer's side",
        "{level} 必打，要在庄家一方赢了才能过",
    ),
}
_ENDINGS: dict[Ending, Text] = {
    "goal": Text("The goal has been reached.", "有人升到终点，比赛结束。"),
    "highest": Text("That was the last deal: the highest level wins.", "局数已满，级数最高的获胜。"),
    "last_deal": Text(
        "That was the last deal, and the highest levels are tied: this deal's winners take the match.",
        "局数已满，最高级数相同，其中赢了最后一局的获胜。",
    ),
    "shared": Text(
        "That was the last deal, and it does not part those on the highest level: they share the win.",
        "局数已满，最高级数相同，最后一局也分不出先后，并列获胜。",
    ),
}


def result(options: ShengjiOptions, result: ShengjiResult, working: ShengjiWorking, names: SeatNames) -> Text:
    dealing = phrase("{who} deals next", "下一局 {who} 坐庄", who=names[result["next_dealer"]])
    ending = _ENDINGS[working["ending"]] if working["ending"] else dealing
    return lines([score(options, result, working, names), ending])


def score(options: ShengjiOptions, result: ShengjiResult, working: ShengjiWorking, names: SeatNames) -> Text:
    """All that is known once the last trick has been played."""
    winners = people(result["winners"], names)
    verdict = phrase(
        "Deal held by {winners}" if working["held"] else "Deal taken by {winners}",
        "{winners} 守庄成功" if working["held"] else "{winners} 上台",
        winners=winners,
    )
    step = options.players if options.friends else 2
    sides = [range(seat, options.players, step) for seat in range(step)]
    return lines(
        [
            points_and_rise(result, working),
            _last_trick(result, working),
            penalties(result["penalty"], names) if "penalty" in result else None,
            verdict,
            _HOOKED if "hooked" in result else None,
            _weights(options, result),
            *(labelled(people(side, names), _level(result, working, side[0], names)) for side in sides),
        ]
    )


def points_and_rise(result: ShengjiResult, working: ShengjiWorking) -> Text:
    least, below = working["band"]["least"], working["band"]["below"]
    if below is None:
        band = Text("none", "没有得分")
    elif least is None:
        band = phrase("under {below}", "不到 {below}", below=below)
    else:
        band = phrase("at least {least}, under {below}", "满 {least}，不到 {below}", least=least, below=below)
    scored = phrase(
        "Attackers {points}", "闲家得 {points}", points=count_of_points(result["attacker_points"])
    )
    rise = phrase(
        "the dealer's side earns {levels}" if working["held"] else "the attackers earn {levels}",
        "庄家一方升 {levels}" if working["held"] else "闲家升 {levels}",
        levels=count_of_levels(result["rise"]),
    )
    sweep = _SWEEPS.get(result["rise"]) if working["held"] else None
    taken = Text("they take the deal, but no level", "上台，不升级")
    return labelled(noted(scored, band), clauses([sweep, rise]) if result["rise"] else taken)


def rise_of(result: ShengjiResult, working: ShengjiWorking, seat: int) -> list[Text]:
    """Why a seat rose by other than the deal's levels."""
    rise, weight, notes = working["rises"][seat], result["weights"][seat], []
    if rise["earned"] and weight > 1:
        notes.append(
            phrase(
                "{rise} × weight {weight} = {earned}",
                "{rise} × 级差权 {weight} = {earned}",
                rise=result["rise"],
                weight=weight,
                earned=count_of_levels(rise["earned"]),
            )
        )
    if rise["stop"]:
        notes.append(phrase(*_STOPS[rise["stop"]], level=write_rank(result["levels_before_spilling"][seat])))
    return notes


def penalties(penalty: ShengjiPenalty, names: SeatNames) -> Text:
    throwers = (
        phrase("{who} ×{times}", "{who} ×{times}", who=names[seat], times=times) if times > 1 else names[seat]
        for seat, times in Counter(penalty["seats"]).items()
    )
    return phrase(
        "Failed throws by {who}, at {each} points each: {points} to the attackers' final points",
        "{who} 甩错，每次罚 {each} 分：结算时闲家得分 {points}",
        who=listed(throwers),
        each=penalty["each"],
        points=signed(penalty["points"]) if penalty["points"] else Text("no change", "不变"),
    )


def people(seats: Iterable[int], names: SeatNames) -> Text:
    return listed(names[seat] for seat in seats)


def count_of_levels(count: int) -> Text:
    return counted(count, "level", "级")


def _last_trick(result: ShengjiResult, working: ShengjiWorking) -> Text | None:
    points, times, last = result["extra"]["points"], result["extra"]["multiplier"], working["last_trick"]
    kitty = labelled(Text("Kitty", "底牌"), write_cards(result["kitty"])) if result["kitty"] else None
    if not points * times:
        safe = Text("the dealer's side took the last trick, so it does not count", "庄家一方保底，不算分")
        return kitty and clauses([kitty, safe if points else None])
    why = phrase(*_MULTIPLIERS[last["rule"]], cards=count_of_cards(last["cards"]))
    cap = phrase("up to {times}", "最多 {times} 倍", times=times) if last["capped"] else None
    total = phrase(
        "{taken} in tricks {sign} {source} {points} × {times}",
        "抓分 {taken} {sign} {source} {points} × {times}",
        taken=working["trick_points"],
        sign="+" if times > 0 else "−",
        source=Text("kitty", "抠底") if kitty else Text("last trick", "最后一轮"),
        points=points,
        times=abs(times),
    )
    return lines([kitty, noted(total, clauses([why, cap]))])


def _weights(options: ShengjiOptions, result: ShengjiResult) -> Text | None:
    if not result["rise"] or all(result["weights"][seat] == 1 for seat in result["winners"]):
        return None
    side = len(result["dealer_side"])
    return phrase(
        "{side} against {others}: the dealer's side shares a weight of {others}, which multiplies its rise",
        "{side} 打 {others}：庄家一方共有 {others} 份级差权，每人按份数成倍升级",
        side=side,
        others=options.players - side,
    )


def _level(result: ShengjiResult, working: ShengjiWorking, seat: int, names: SeatNames) -> Text:
    steps = result["levels_before"], result["levels_before_spilling"], result["levels"]
    path = "→".join(map(write_rank, dict.fromkeys(levels[seat] for levels in steps)))
    rise, notes = working["rises"][seat], rise_of(result, working, seat)
    if rise["spare"]:
        notes.append(phrase("{levels} to spill", "盈爆 {levels}", levels=count_of_levels(rise["spare"])))
    if rise["spilled"]:
        # A result does not keep who spilled where. With several givers, the events before it say.
        givers = [other for other, each in enumerate(working["rises"]) if each["spare"] and other != seat]
        notes.append(
            phrase(
                "given {levels} by {who}" if rise["spilled"] > 0 else "lowered {levels} by {who}",
                "收下{who}送的 {levels}" if rise["spilled"] > 0 else "被{who}降了 {levels}",
                levels=count_of_levels(abs(rise["spilled"])),
                who=phrase("{name}", " {name} ", name=names[givers[0]])
                if len(givers) == 1
                else Text("spilling", "盈爆的人"),
            )
        )
    level = phrase("level {path}", "打 {path}", path=path)
    return noted(level, clauses(notes)) if notes else level
