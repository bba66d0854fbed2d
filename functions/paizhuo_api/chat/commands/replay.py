"""`replay`: a link that shows a finished deal to anyone, and withdrawing it."""

from paizhuo.notation.phrases import phrase
from paizhuo.refusal import NotNow, NotYours
from paizhuo.table.model import Table
from paizhuo.table.record import deals_finished
from paizhuo.text import Text
from paizhuo_api.chat.commands.link import page_address, reach_of
from paizhuo_api.chat.commands.looking_back import shown, table_meant
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.reading.deal_numbers import deal_number
from paizhuo_api.service.replays.sharing import find_or_make_link, links_at, removal_of


def replay(speaker: Speaker) -> Effect:
    """A room's onlooker is given a link that there is, but only a player makes one."""
    address, table = page_address(speaker), _table(speaker)
    number = deal_number(speaker.command.rest) or deals_finished(table)
    link, writes = find_or_make_link(speaker.ctx, table, number)
    if writes:
        _check_seated(speaker, table)
    said = shown(
        speaker,
        table,
        phrase("Deal {deal}, with all hands open:", "第 {deal} 局复盘，各家明牌：", deal=number),
        Text(link["url"], link["url"]),
        phrase(
            "Anyone with the link sees this deal and your names. “withdraw replay {deal}” takes it back.",
            "拿到链接的人都能看到这一局和各位的名字。发送“撤回复盘 {deal}”可以收回。",
            deal=number,
        ),
        reach_of(address),
    )
    return said._replace(also=writes)


def withdraw(speaker: Speaker) -> Effect:
    """Without a number, it is the latest deal that has a link."""
    table = _table(speaker)
    _check_seated(speaker, table)
    links = links_at(speaker.ctx, table)
    number = deal_number(speaker.command.rest) or max(links, default=0)
    if number not in links:
        return shown(speaker, table, Text("There is no such link to withdraw.", "没有可以撤回的复盘链接。"))
    text = phrase("The link to deal {deal} no longer works.", "第 {deal} 局的复盘链接已撤回。", deal=number)
    return shown(speaker, table, text)._replace(also=removal_of(links[number]))


def _table(speaker: Speaker) -> Table:
    table = speaker.opened = table_meant(speaker, lambda table: deals_finished(table) > 0)
    if not deals_finished(table):
        raise NotNow("unknown_deal", "A deal can be replayed once it is over.", "打完一局才能复盘。")
    return table


def _check_seated(speaker: Speaker, table: Table) -> None:
    if speaker.id not in table.players:
        raise NotYours(
            "not_seated",
            "Only this table’s players can make or withdraw a link to a deal.",
            "只有这桌的玩家才能生成或撤回复盘链接。",
        )
