"""What orders do for a player, and why each move was made for them. It is all private."""

from collections.abc import Sequence
from itertools import groupby

from paizhuo.games import load_notation, load_pace
from paizhuo.notation.phrases import joined, labelled, lines, phrase
from paizhuo.table.events import MoveForYou, latest_moves_for
from paizhuo.table.model import Table
from paizhuo.text import Text
from paizhuo_api.chat.reading.order_words import orders_in

MOST_IN_A_PROMPT = 6

_BY_THE_TABLE = {
    "clock": Text("Your time ran out.", "你超时了。"),
    "rules": Text("There was nothing to choose.", "别无选择，按规则自动完成。"),
    "plan": Text("You planned it.", "按你的预设。"),
}
_TOLD_ELSEWHERE = ("clock", "rules", "autoplay")


def easy_cases(game_id: str) -> Text:
    cases = (phrase("· {case}", "· {case}", case=case) for case in load_pace(game_id).easy_cases.values())
    heading = Text("The bot answers for you when:", "遇到这些情况，机器人会替你出：")
    return lines([heading, *cases, Text("Type “easy off” to decide yourself.", "想自己出，发送“省心 关”。")])


def since_your_move(table: Table, seat: int) -> Text | None:
    moves = [move for move in latest_moves_for(table.deal, seat) if move["by"] not in _TOLD_ELSEWHERE]
    if not moves:
        return None
    more = Text("Type “history” for the earlier ones.", "更早的请发送“代打记录”。")
    return lines(
        [
            Text("Done for you since your last move:", "你上次操作之后，替你做了："),
            with_reasons(table.game_id, moves[-MOST_IN_A_PROMPT:]),
            more if len(moves) > MOST_IN_A_PROMPT else None,
        ]
    )


def with_reasons(game_id: str, moves: Sequence[MoveForYou]) -> Text:
    """A line for each run of moves that had one reason."""
    write = load_notation(game_id).write_move
    return lines(
        phrase(
            "· {moves} — {why}",
            "· {moves} —— {why}",
            moves=joined((write(move["action"]) for move in run), "; ", "；"),
            why=why,
        )
        for why, run in groupby(moves, lambda move: _reason(game_id, move))
    )


def _reason(game_id: str, move: MoveForYou) -> Text:
    if move["by"] in _BY_THE_TABLE:
        return _BY_THE_TABLE[move["by"]]
    words = orders_in(game_id)[move["by"]]
    return labelled(words.name, load_pace(game_id).easy_cases.get(move.get("case", ""), words.meaning))
