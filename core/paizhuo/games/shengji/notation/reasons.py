"""What a move has in its favour. Each sentence is a fact of the sight, so it holds for any bot's move."""

from paizhuo.cards import DECK, points_in, without
from paizhuo.games.shengji.actions import Action, ShengjiCalledCard
from paizhuo.games.shengji.decisions import ShengjiSight, only_action, order_in
from paizhuo.games.shengji.forms import ShengjiDeclareDecision, ShengjiGiftDecision, ShengjiSpillDecision
from paizhuo.games.shengji.notation.trick_reasons import why_play
from paizhuo.games.shengji.notation.writing import write_suit
from paizhuo.games.shengji.order import Trump
from paizhuo.notation.card_names import write_rank
from paizhuo.notation.phrases import counted, listed, phrase
from paizhuo.text import Text


def why(sight: ShengjiSight, action: Action) -> Text:
    decision = sight.decision
    if decision["kind"] == "declare":
        return _declare(sight, decision, action["cards"] if action["type"] == "declare" else None)
    if decision["kind"] == "spill":
        return _spill(sight, decision, action["to"] if action["type"] == "spill" else None)
    if decision["kind"] == "gift":
        return _gift(sight, decision, is_accepted=action["type"] == "accept")
    if action["type"] == "call":
        return _call(sight, action["friends"])
    if action["type"] == "bury":
        return _bury(sight, action["cards"])
    if action["type"] == "play" and decision["kind"] == "play" and not only_action(sight):
        return why_play(sight, decision, action["cards"])
    return Text("The rules leave you no other play.", "按规则只能这样出。")


def _declare(sight: ShengjiSight, decision: ShengjiDeclareDecision, cards: list[str] | None) -> Text:
    def held_and_average(trump: Trump) -> tuple[int, float]:
        order, hand = sight.options.order(sight.view["level"], trump), sight.view["hand"]
        return len(order.of_suit(hand, "trump")), len(order.of_suit(DECK, "trump")) * len(hand) / len(DECK)

    choices = [
        each for each in decision["declarations"] if cards is None or _shows(sight, each["cards"], cards)
    ]
    if not choices and sight.view["phase"] == "theft":
        return Text("You hold nothing that can take the kitty.", "手里没有能炒地皮的牌。")
    if not choices:
        return Text("You hold nothing that can be declared.", "手里没有可以亮的牌。")
    held, average = max(held_and_average(each["trump"]) for each in choices)
    if trump := sight.view["trump"]:
        return _theft(held, average, held_and_average(trump), is_taken=cards is not None)
    en, zh = (
        ("It would give you", "这样你有") if cards else ("Declaring would give you at most", "亮了最多也就")
    )
    return phrase(
        en + " {trumps}, where an average hand has {average}.",
        zh + " {trumps}，平均每家 {average} 张。",
        trumps=counted(held, "trump", "张主"),
        average=_rounded(average),
    )


def _theft(held: int, average: float, now: tuple[int, float], *, is_taken: bool) -> Text:
    en, zh = (
        ("It takes the kitty, and gives you", "炒了能拿底牌，你有")
        if is_taken
        else ("Taking the kitty would give you at most", "炒了最多也就")
    )
    return phrase(
        en + " {trumps} where the average is {average}; now you have {now} where it is {usual}.",
        zh + " {trumps}，平均每家 {average} 张；现在你有 {now} 张，平均每家 {usual} 张。",
        trumps=counted(held, "trump", "张主"),
        average=_rounded(average),
        now=now[0],
        usual=_rounded(now[1]),
    )


def _rounded(average: float) -> str:
    return f"{average:.1f}".removesuffix(".0")


def _shows(sight: ShengjiSight, offered: list[str], cards: list[str]) -> bool:
    face = order_in(sight).face
    return face[offered[0]] == face[cards[0]]


def _bury(sight: ShengjiSight, cards: list[str]) -> Text:
    order = order_in(sight)
    kept, buried = (
        {order.suit[card] for card in each} for each in (without(sight.view["hand"], cards), cards)
    )
    emptied = [write_suit(suit) for suit in order.suits if suit in buried - kept]
    if emptied and "trump" in kept:
        gain = phrase(
            "It empties your {suits}, for ruffing", "扣绝{suits}，以后可以毙", suits=listed(emptied)
        )
    elif "trump" in kept - buried:
        gain = Text("It keeps all your trumps", "主牌全部留着")
    else:
        gain = Text("It keeps the rest of your hand together", "其余的牌留着成套打")
    points, is_defending = points_in(cards), sight.seat in sight.view["dealer_side"]
    if points and not is_defending:
        en, zh = (
            "{gain}, and leaves {points} points for attackers who win the last trick.",
            "{gain}；埋了 {points} 分，闲家抠底就能翻倍拿到。",
        )
    elif not is_defending:
        en, zh = "{gain}, and buries no points.", "{gain}；底里没埋分。"
    elif points:
        en, zh = (
            "{gain}, and hides {points} points that the last trick must guard.",
            "{gain}；埋了 {points} 分，最后一轮要保底。",
        )
    else:
        en, zh = "{gain}, and risks no points in the kitty.", "{gain}；底里没分，不怕抠底。"
    return phrase(en, zh, gain=gain, points=points)


def _call(sight: ShengjiSight, friends: list[ShengjiCalledCard]) -> Text:
    order, own = order_in(sight), sight.view["hand"] + sight.view.get("kitty", [])
    cards = {friend["card"] for friend in friends}
    out = sum(sight.options.decks - own.count(card) for card in cards)
    if not out:
        return Text("Nobody else holds what it calls, so you play alone.", "叫的牌别人都没有，这局自己单打。")
    if sight.options.skip_own_copies and all(
        friend["nth"] > sight.options.decks - own.count(friend["card"]) for friend in friends
    ):
        return Text(
            "The others hold too few to reach the call, so you play alone.",
            "别人手里凑不到叫的那一张，这局自己单打。",
        )
    if all(order.rank[card] == order.places(order.suit[card], 1)[0].rank for card in cards):
        en, zh = (
            "It calls the top of a suit, so a friend joins with a winning card",
            "叫一门里最大的牌，朋友一露面就是大牌",
        )
    else:
        en, zh = "Whoever plays a called copy joins your side", "谁打出被叫的那一张，谁就和你一家"
    if "kitty" not in sight.view:
        return phrase(
            en + "; others and the kitty have {out}.", zh + "；外面和底里一共有 {out} 张。", out=out
        )
    return phrase(en + "; others hold {out} in all.", zh + "；外面一共有 {out} 张。", out=out)


def _spill(sight: ShengjiSight, decision: ShengjiSpillDecision, seat: int | None) -> Text:
    if seat is None:
        return Text("It gives no level to a rival for the match.", "大家都在争整场的胜负，不给别人送级。")
    [after] = [each["level"] for each in (*decision["offer"], *decision["lower"]) if each["seat"] == seat]
    before = sight.view["levels"][seat]
    if after == before:
        en, zh = "It leaves seat {seat} at {before}.", "{seat}号仍然打 {before}。"
    elif any(each["seat"] == seat for each in decision["lower"]):
        en, zh = (
            "It sets seat {seat}, a rival, back from {before} to {after}.",
            "把对手 {seat}号从 {before} 降到 {after}。",
        )
    else:
        en, zh = (
            "It offers to lift seat {seat} from {before} to {after}.",
            "送 {seat}号从 {before} 升到 {after}。",
        )
    return phrase(en, zh, seat=seat + 1, before=write_rank(before), after=write_rank(after))


def _gift(sight: ShengjiSight, decision: ShengjiGiftDecision, *, is_accepted: bool) -> Text:
    before, after = sight.view["levels"][sight.seat], decision["level"]
    if not is_accepted:
        en, zh = (
            "You stay at {before}, and the levels go back to their giver.",
            "你仍然打 {before}，级数退回给对方。",
        )
    elif after == before:
        en, zh = "It costs nothing, though you stay at {before}.", "接受没有损失，不过你仍然打 {before}。"
    else:
        en, zh = (
            "It lifts you from {before} to {after} for nothing.",
            "白送的，可以从 {before} 升到 {after}。",
        )
    return phrase(en, zh, before=write_rank(before), after=write_rank(after))
