"""The parts of messages that anyone at a table may read. They come from what a spectator sees."""

from collections.abc import Iterator, Sequence

from paizhuo.game import Json
from paizhuo.games import NORMAL, load_notation
from paizhuo.notation.phrases import counted, joined, lines, listed, phrase, signed, spaced
from paizhuo.table.changes import Changes
from paizhuo.table.clock import Clock
from paizhuo.table.model import Table
from paizhuo.table.views import waiting_for
from paizhuo.text import Text
from paizhuo.times import DAY, HOUR, MINUTE
from paizhuo_api.chat.reading.tags import long_tag, tag
from paizhuo_api.chat.wording import house_rules, sides
from paizhuo_api.chat.wording.names import called, seat_names
from paizhuo_api.chat.wording.notes import Choice

MOST_MOVES_TOLD = 60
"""In one go. A table on autoplay makes hundreds, so the earliest are counted instead; results never are."""

JOIN = Text("join", "加入")
BOTS = Text("bots", "补位")
HAND = Text("hand", "手牌")
TABLE = Text("table", "牌桌")
HINT = Text("hint", "提示")
REMATCH = Text("rematch", "再来一局")

PLAY_AGAIN = Text("Type “rematch” to play again.", "发送“再来一局”可以接着玩。")
AWAITING_SECRETS = Text("Waiting for those who have yet to answer in private.", "还有人没在私聊里回复。")
PAUSED = Text("Play is paused. To go on sooner, type “resume”.", "暂停中。想提前接着打，请发送“继续”。")
NOT_YOUR_TURN = Text("It is not your turn.", "现在没有轮到你。")

_FILL = Text(
    "{host} can type “bots” to fill the other seats, or “bots expert” for stronger ones.",
    "{host} 发送“补位”，机器人就会坐满空位；“高手补位”更强。",
)
_FILL_WITH_EXPERTS = Text(
    "{host} can type “bots” to fill the other seats with experts.",
    "{host} 发送“补位”，高手机器人就会坐满空位。",
)
_ONE_GO = Text(
    "A challenge: you have one go, with no hints and no clock until it closes. “link” opens it on the page.",
    "同牌赛：只能打一次，没有提示，截止前不限时。想在网页上打，发送“网页”。",
)

_UNITS = (DAY, "day", "天"), (HOUR, "hour", "小时"), (MINUTE, "minute", "分钟"), (1, "second", "秒")

_QUICK_PLAY = Text(
    "Quick play: a bot makes the moves that need no thought. Type “easy off” to make your own.",
    "省心模式：没什么可想的牌由机器人代出。想全部自己出，入座后发送“省心 关”。",
)


def titled(table: Table, *parts: Text | None) -> Text:
    return lines([spaced([tag(table), table.game.name]), *parts])


def command_choices(table: Table, *commands: Text) -> list[Choice]:
    return [Choice(command, spaced([long_tag(table), command])) for command in commands]


def table_choices(table: Table) -> list[Choice]:
    commands = {"waiting": (JOIN, BOTS), "playing": (HAND, TABLE), "finished": (REMATCH,)}
    return command_choices(table, *commands.get(table.status, ()))


def span(seconds: int) -> Text:
    unit, en, zh = next(each for each in _UNITS if seconds % each[0] == 0)
    return counted(seconds // unit, en, zh)


def rough_span(seconds: int) -> Text:
    """Rounded down, by less than a third."""
    unit = next((unit for unit, *_ in _UNITS if seconds >= 2 * unit), 1)
    return span(seconds - seconds % unit)


def settings(table: Table) -> Text:
    options = load_notation(table.game_id).write_options(table.game_options)
    if table.challenge:
        return joined([Text("Challenge", "同牌赛"), options], ", ", "，")
    return terms(options, table.clock, quick_play=table.orders.easy, hints=table.hints, level=table.bot_level)


def terms(options: Text, clock: Clock | None, *, quick_play: bool, hints: bool, level: str = NORMAL) -> Text:
    turn = None
    if clock and clock != Clock():
        turn = phrase("{span} a turn", "每步限时 {span}", span=span(clock.turn_seconds))
    experts = None if level == NORMAL else Text("expert bots", "高手机器人")
    quick = Text("quick play", "省心模式") if quick_play else None
    unaided = None if hints else Text("no hints", "无提示")
    return joined([options, turn, quick, experts, unaided], ", ", "，")


def lobby(table: Table) -> Text:
    """It holds the invite code, so it is for the table's own room and its players."""
    names = seat_names(table)
    if table.chat and table.chat.room:
        how = Text(
            "To sit down, type “join”, or from another chat “join {code}”.",
            "发送“加入”入座，在别的聊天里发送“加入 {code}”。",
        )
    else:
        how = Text("Friends sit down with “join {code}”.", "朋友发送“加入 {code}”即可入座。")
    seated = phrase(
        "Seated ({taken}/{size}): {names}",
        "已入座（{taken}/{size}）：{names}",
        taken=len(table.taken),
        size=len(table.seats),
        names=listed(names[number] for number in table.taken),
    )
    awaited = listed(called(person.name) for person in table.awaited.values())
    waiting = phrase("Waiting for: {who}", "还在等：{who}", who=awaited) if table.awaited else None
    fill = _FILL if table.bot_level == NORMAL else _FILL_WITH_EXPERTS
    bots = [
        phrase(*fill, host=names[table.host or 0]),
        _if_host_is_idle(table),
        sides.what_bots_would_do(table),
    ]
    quick = _QUICK_PLAY if table.orders.easy else None
    return lines(
        [seated, sides.seat_plan(table), waiting, quick, phrase(*how, code=table.code), joined(bots, " ", "")]
    )


def _if_host_is_idle(table: Table) -> Text | None:
    en, zh = (
        "After {span} with nothing from the host, anyone seated can.",
        "桌主 {span}没动静的话，入座的人都可以补位。",
    )
    return phrase(en, zh, span=span(table.wait_for_host)) if len(table.players) > 1 else None


def position(table: Table) -> Text:
    view = table.game.view(table.state, None)
    return load_notation(table.game_id).table(table.game_options, view, seat_names(table))


def whose_turn(table: Table) -> Text | None:
    """Nothing says who owes a secret decision."""
    if table.status != "playing":
        return None
    if table.paused_until:
        return PAUSED
    names = seat_names(table)
    if seats := waiting_for(table):
        who = listed(names[seat] for seat in seats)
        if all(table.taken[seat].level != NORMAL for seat in seats):
            return phrase("{who} is thinking…", "{who} 正在思考……", who=who)
        return phrase("To play: {who}", "轮到：{who}", who=who)
    return AWAITING_SECRETS


def ending(table: Table) -> Text:
    if table.result is None and table.challenge:
        return Text("Your deal in the challenge has ended unfinished.", "你的同牌赛没有打完就结束了。")
    if table.result is None:
        return Text("The table is closed.", "牌桌已解散。")
    names = seat_names(table)
    won, scores = table.result["winners"], table.result["scores"]
    if table.ended_early:
        each = listed(spaced([name, signed(score)]) for name, score in zip(names, scores, strict=True))
        who = listed(names[seat] for seat in won) if won else Text("nobody", "无人")
        en, zh = (
            "The game is ended early. Won by {who}. Scores: {each}",
            "本桌提前结束，{who} 获胜。结算：{each}",
        )
        return phrase(en, zh, who=who, each=each)
    if won and max(scores[seat] for seat in won) < max(scores):
        en, zh = "The game is over. Won by {who}, who score {score}.", "本桌结束，{who} 获胜，结算 {score}。"
        return phrase(en, zh, who=listed(names[seat] for seat in won), score=signed(scores[won[0]]))
    if winners := [names[seat] for seat in won]:
        return phrase("The game is over. Won by {who}.", "本桌结束，{who} 获胜。", who=listed(winners))
    return Text("The game is over, with no winner.", "本桌结束，不分胜负。")


def seating_news(before: Table | None, after: Table, changed: Changes) -> Iterator[Text]:
    """Who came or went before play began. In play, events tell of it."""
    if before is None and after.challenge:
        yield from filter(None, [_ONE_GO, house_rules.for_newcomer(after)])
    elif before is None:
        host = seat_names(after)[after.host or 0]
        yield phrase(
            "{host} opens a table: {settings}",
            "{host} 开了一桌：{settings}",
            host=host,
            settings=settings(after),
        )
        yield from filter(None, [house_rules.how_to_ask(after)])
    elif before.status == "waiting":
        yield from (
            spaced([seat_names(after)[seat], Text("sits down", "入座")]) for seat in changed.joined.values()
        )
        for player_id, seat in changed.left.items():
            is_removed = player_id in after.removed
            how = Text("is removed by the host", "被桌主请离") if is_removed else Text("leaves", "离座")
            yield spaced([seat_names(before)[seat], how])
        for player_id, seat in after.players.items():
            if before.players.get(player_id, seat) != seat:
                who = seat_names(after)[seat]
                yield phrase(
                    "{who} moves to seat {number}", "{who} 换到 {number}号位", who=who, number=seat + 1
                )


def sleep_news(changed: Changes) -> Iterator[Text]:
    if changed.fell_asleep:
        yield Text(
            "Nobody is playing, so the clocks have stopped. The table is kept for 30 days.",
            "没有人在打，计时已暂停，牌桌保留 30 天。",
        )
    if changed.woke:
        yield Text("Play goes on, and the clocks run again.", "牌局继续，重新开始计时。")


def level_news(before: Table | None, after: Table) -> Iterator[Text]:
    if before and before.status == "playing" and before.has_experts and not after.has_experts:
        yield Text(
            "Experts have been turned off here, so normal bots play on in their seats.",
            "这里已关闭高手机器人，改由普通机器人接着打。",
        )


def invitation(table: Table) -> tuple[Text, list[Choice]]:
    command = spaced([JOIN, table.code])
    asks = phrase(
        "{who} asks for a rematch. To sit down, type “{command}”.",
        "{who} 想再来一局，发送“{command}”即可入座。",
        who=seat_names(table)[table.host or 0],
        command=command,
    )
    return titled(table, asks), [Choice(JOIN, command)]


def event_lines(before: Table | None, after: Table, events: Sequence[Json]) -> list[Text]:
    found = list(_lines(before or after, after, events))
    skipped = [index for index, (is_move, _) in enumerate(found) if is_move][:-MOST_MOVES_TOLD]
    if not skipped:
        return [line for _, line in found]
    gap = phrase("… {count} moves later:", "……{count} 步之后：", count=len(skipped))
    early = [line for is_move, line in found[: skipped[-1]] if not is_move]
    return [*early, gap, *(line for _, line in found[skipped[-1] + 1 :])]


def _lines(before: Table, after: Table, events: Sequence[Json]) -> Iterator[tuple[bool, Text]]:
    """Each line, and whether it is one of the game's own."""
    notation, names, leaving_until = load_notation(after.game_id), seat_names(after), 0
    for event in events:
        if event["type"] == "player_left" and not event.get("removed"):
            # What the rules do about it, such as a fine, falls on the person and not on their bot.
            leaving_until = event["seq"] + len(before.game.leave(before.state, event["seat"])[1])
        if line := _own_line(before, after, event):
            yield False, line
        elif line := notation.event(
            after.game_options, event, seat_names(before) if event["seq"] <= leaving_until else names
        ):
            yield True, line


def _own_line(before: Table, after: Table, event: Json) -> Text | None:
    match event["type"]:
        case "deal_started":
            players = phrase(": {names}", "：{names}", names=listed(seat_names(after)))
            start = phrase("Deal {deal} begins", "第 {deal} 局开始", deal=event["deal"])
            return (
                lines([joined([start, players], "", ""), sides.line_up(after)])
                if event["deal"] == 1
                else start
            )
        case "deal_ended":
            return load_notation(after.game_id).result(after.game_options, event["result"], seat_names(after))
        case "player_left":
            who = seat_names(before)[event["seat"]]
            if not after.players:
                return phrase("{who} leaves", "{who} 离座", who=who)
            bot = seat_names(after)[event["seat"]]
            if event.get("removed"):
                return phrase(
                    "{who} is removed, and {bot} takes the seat",
                    "{who} 被请离，由{bot}接手",
                    who=who,
                    bot=bot,
                )
            return phrase(
                "{who} leaves, and {bot} takes the seat", "{who} 离座，由{bot}接手", who=who, bot=bot
            )
        case "player_seated":
            return spaced([seat_names(after)[event["seat"]], Text("sits down as a substitute", "替补入座")])
        case "table_ended":
            return ending(after)
    return None
