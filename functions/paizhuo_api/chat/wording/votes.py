"""Proposals, their outcomes and pauses, as anyone at the table may read of them."""

from collections.abc import Iterator

from paizhuo.notation.phrases import joined, lines, listed, phrase, spaced
from paizhuo.table.changes import Changes
from paizhuo.table.model import Person, Proposal, Table
from paizhuo.text import Text
from paizhuo_api.chat.wording.names import called, seat_names
from paizhuo_api.chat.wording.notes import Choice
from paizhuo_api.chat.wording.public import command_choices, rough_span, span

AGREE = Text("agree", "同意")
DISAGREE = Text("disagree", "反对")
HOW_TO_VOTE = Text("To vote, type “agree” or “disagree”.", "表决请发送“同意”或“反对”。")
YOU_WILL_HEAR = Text(
    "You will hear the outcome here. To give up, type “withdraw”.",
    "有结果会在这里告诉你。不想等了，请发送“撤回提议”。",
)
REMOVED = Text(
    "You have been removed from this table, and cannot sit at it again.", "你已被请离这桌，不能再入座。"
)

_OUTCOMES = {
    "passed": Text("Agreed: {what}.", "表决通过：{what}。"),
    "refused": Text("{who} disagrees, so this is off: {what}.", "{who} 反对，没有通过：{what}。"),
    "withdrawn": Text("Withdrawn: {what}.", "提议已撤回：{what}。"),
    "lapsed": Text(
        "Not everyone answered in time, so this is off: {what}.", "有人没表态，提议过期：{what}。"
    ),
    "dropped": Text("This no longer applies: {what}.", "情况变了，提议作废：{what}。"),
}


def news(before: Table | None, after: Table, changed: Changes) -> Iterator[Text]:
    if proposal := changed.closed:
        was = before or after  # Whoever has been removed has no name afterwards.
        who = "" if proposal.refused_by is None else seat_names(was)[proposal.refused_by]
        yield phrase(*_OUTCOMES[proposal.outcome or ""], who=who, what=_terms(was, proposal, changed.asker))
    if changed.resumed:
        yield Text("The pause is over, and the clocks run again.", "暂停结束，重新开始计时。")
    if after.proposal and (changed.proposed or changed.asked_to_vote):
        yield question(after, after.proposal)


def progress(before: Table | None, after: Table) -> Text | None:
    """A yes that leaves the proposal open."""
    was, proposal = before.open_proposal if before else None, after.open_proposal
    new = [seat for seat in proposal.agreed if seat not in was.agreed] if was and proposal else []
    if not (proposal and new):
        return None
    who = listed(seat_names(after)[seat] for seat in new)
    return joined([phrase("{who} agrees.", "{who} 同意。", who=who), _awaited(after, proposal)], " ", "")


def question(table: Table, proposal: Proposal) -> Text:
    what = _terms(table, proposal, proposal.person)
    if proposal.by is None:
        asks = phrase("A substitute asks to play: {what}.", "有人想替补：{what}。", what=what)
    else:
        asks = phrase(
            "{who} proposes: {what}.", "{who} 提议：{what}。", who=seat_names(table)[proposal.by], what=what
        )
    return lines([asks, _awaited(table, proposal)])


def standing(table: Table, now: int) -> list[Text]:
    """What is open, and for how much longer."""
    told = []
    if table.paused_until:
        left = rough_span(table.paused_until - now)
        told.append(phrase("The pause lasts another {span}.", "暂停还剩 {span}。", span=left))
    if proposal := table.open_proposal:
        left = rough_span(proposal.until - now)
        told += (
            question(table, proposal),
            phrase("It lapses in {span}.", "{span}后过期。", span=left),
            HOW_TO_VOTE,
        )
    return told


def vote_choices(table: Table) -> list[Choice]:
    """Each names the proposal, so that a late tap is no vote on the next."""
    if not (proposal := table.open_proposal):
        return []
    choices = command_choices(table, AGREE, DISAGREE)
    return [each._replace(command=spaced([each.command, proposal.number])) for each in choices]


def _awaited(table: Table, proposal: Proposal) -> Text:
    who = listed(seat_names(table)[seat] for seat in proposal.waiting_for)
    return phrase("Yet to vote: {who}.", "等 {who} 表决。", who=who)


def _terms(table: Table, proposal: Proposal, asker: Person | None) -> Text:
    if proposal.seconds:
        return phrase("pause for {span}", "暂停 {span}", span=span(proposal.seconds))
    if proposal.clock:
        turn, bank = proposal.clock
        banked = phrase("a bank of {span}", "备用时间 {span}", span=span(bank)) if bank else None
        return joined([phrase("{span} a turn", "每步限时 {span}", span=span(turn)), banked], ", and ", "，")
    if proposal.type == "remove" and proposal.seat is not None:
        return phrase("remove {who}", "请 {who} 离桌", who=seat_names(table)[proposal.seat])
    if proposal.seat is not None:
        who = called(asker.name) if asker else Text("a substitute", "替补")
        return phrase(
            "{who} takes seat {number}", "{who} 接手 {number}号位", who=who, number=proposal.seat + 1
        )
    if proposal.type == "resume":
        return Text("resume play", "结束暂停，继续打")
    if table.last_result:
        return Text("end now, with the scores of the finished deals", "现在解散，按已打完的局结算")
    return Text("end now, with no result, as no deal is finished", "现在解散；还没打完一局，不计成绩")
