"""The experts' worker: it thinks outside any request or retry, and then posts its answers in one write."""

from itertools import islice

from paizhuo.table.experts import Thought, dismiss_experts, play_thoughts, think_ahead
from paizhuo.table.model import Table
from paizhuo_api.service.context import Context
from paizhuo_api.service.ids import digest
from paizhuo_api.service.limits.expert_limits import are_experts_on
from paizhuo_api.service.tables.edits import TableEdit, change_table, load_table, log_faults

MOST_SECONDS = 4
"""No move is begun after this. The write that follows calls for another job, if an expert is still due."""
MOST_MOVES = 40


def occasion_of(table: Table) -> str | None:
    """A name for the experts' open decisions, if there are any, which does not tell whose they are."""
    return digest(f"{table.secret} {table.thinking}")[:16] if table.thinking else None


def calls_for_job(before: Table | None, after: Table) -> bool:
    """When experts are newly due, and when an entry's have been asked again."""

    def asked(table: Table) -> object:
        return table.thinking, [table.taken[seat].timer for seat in table.thinking]

    return bool(after.thinking) and (before is None or asked(before) != asked(after))


def answer_for_experts(ctx: Context, table_id: str, occasion: str) -> bool:
    """Says whether the occasion has passed. A later one has a job of its own."""
    table = load_table(ctx, table_id)
    if occasion_of(table) != occasion:
        return True
    thoughts = _thoughts(ctx, table) if are_experts_on(ctx) or table.challenge else None

    def post(edit: TableEdit) -> bool:
        if thoughts is None:
            dismiss_experts(edit.table, edit.now)
        else:
            play_thoughts(edit.table, thoughts, edit.now)
        return occasion_of(edit.table) != occasion

    return change_table(ctx, table_id, post)


def _thoughts(ctx: Context, copy: Table) -> list[Thought]:
    thoughts, stop_at = [], ctx.clock() + MOST_SECONDS
    for thought in islice(think_ahead(copy, ctx.think, ctx.now()), MOST_MOVES):
        thoughts.append(thought)
        if ctx.clock() > stop_at:
            break
    log_faults(copy)
    return thoughts
