"""Checks a record: that its shuffles match its commitment, and that its moves give its results."""

from typing import Any

from paizhuo.game import AnyGame, Outcome
from paizhuo.games import load_game
from paizhuo.reading import read
from paizhuo.refusal import Refusal
from paizhuo.running_deal import LEAVE, RunningDeal, deal_over, read_action, start_deal
from paizhuo.shuffle import hashed
from paizhuo.table.record import RECORD_FORMAT, Record, RecordedDeal, RecordedMove


def verify(data: object) -> Record:
    """Returns the record if all of it holds, and otherwise raises a Refusal that names the first fault."""
    if not (isinstance(data, dict) and {"format", "deals"} & data.keys()):
        raise Refusal(
            "not_a_record",
            "This is not a record. Get one from GET /v1/tables/{id}/record.",
            "这不是牌谱，请从 GET /v1/tables/{id}/record 获取。",
        )
    if isinstance(written_in := data.get("format"), int) and written_in > RECORD_FORMAT:
        raise Refusal(
            "unknown_format",
            f"This version reads records of format {RECORD_FORMAT} only. Upgrade paizhuo.",
            f"当前版本只能读取格式 {RECORD_FORMAT} 的牌谱，请升级 paizhuo。",
        )
    record = read(Record, data)
    if not record["deals"]:
        raise Refusal(
            "no_deals", "The record holds no finished deal to check.", "牌谱里还没有打完的局可供核对。"
        )
    game = load_game(record["game"])
    options = game.forms.options.once_accepted(record["options"])
    last: Outcome | None = None
    openings = None, game.challenge_standing(game.forms.options.from_stored(options))
    for number, deal in enumerate(record["deals"], record["deals"][0]["number"]):
        _check_place(deal, number, last, deal["standing"] in openings)
        last = _replay(_dealt(game, options, record, deal), deal)
    final = last.final if last else None
    if last and not final and record.get("ended_early"):
        final = game.cut_short(game.forms.options.from_stored(options), last.result)
    if final != record["result"]:
        raise Refusal(
            "wrong_match_result",
            "The deals do not give the match's recorded result.",
            "各局的结果与牌谱记录的总成绩不符。",
        )
    return record


def _check_place(deal: RecordedDeal, number: int, last: Outcome | None, is_an_opening: bool) -> None:
    if deal["number"] != number or (last and last.final):
        raise _fault(deal, "out_of_order", "it does not follow the deal before it", "与上一局接不上")
    # A later page cannot show where its first deal's standing came from: the page before it does.
    follows = deal["standing"] == last.standing if last else is_an_opening == (number == 1)
    if not follows:
        raise _fault(
            deal, "wrong_standing", "it does not start from where the match stood", "起始状态与此前的战况不符"
        )


def _dealt(game: AnyGame, options: dict[str, Any], record: Record, deal: RecordedDeal) -> RunningDeal:
    seed, revision = bytes.fromhex(deal["seed"]), deal["revision"]
    if hashed(seed, deal["number"]) != bytes.fromhex(record["commitment"]):
        raise _fault(deal, "wrong_seed", "its seed does not match the commitment", "种子与开桌时的承诺值不符")
    if not 1 <= revision <= game.revision:
        raise _fault(
            deal,
            "other_revision",
            f"it was played under revision {revision} of the rules; this version has 1 to {game.revision}",
            f"按第 {revision} 版规则进行，而当前版本只支持第 1 到 {game.revision} 版",
        )
    standing = None if deal["standing"] is None else read(game.forms.standing, deal["standing"], "standing")
    rules = game.forms.options.from_stored(options, revision)
    return start_deal(game, rules, standing, seed, record["entropy"])[0]


def _replay(running: RunningDeal, deal: RecordedDeal) -> Outcome:
    for index, move in enumerate(deal["moves"]):
        try:
            running = _after(running, move)
        except Refusal as refusal:
            en, zh = refusal.text
            raise _fault(
                deal,
                "illegal_move",
                f"move {index}, by seat {move['seat']}, is refused: {en.rstrip('.')}",
                f"第 {index} 步（{move['seat']} 号座位）不合规则：{zh.rstrip('。')}",
            ) from None
    outcome = running.outcome
    if outcome is None:
        raise _fault(
            deal, "unfinished_deal", "its moves stop before the deal ends", "出牌记录不完整，没有打到结束"
        )
    if outcome.result != deal["result"]:
        raise _fault(
            deal, "wrong_result", "its moves do not give its recorded result", "出牌过程与记录的结果不符"
        )
    return outcome


def _after(running: RunningDeal, move: RecordedMove) -> RunningDeal:
    if not running.owed:
        raise deal_over()
    action = LEAVE if move["action"] == LEAVE else read_action(running.game, move["action"])
    return running.move(move["seat"], action).after


def _fault(deal: RecordedDeal, code: str, en: str, zh: str) -> Refusal:
    return Refusal(code, f"Deal {deal['number']}: {en}.", f"第 {deal['number']} 局：{zh}。")
