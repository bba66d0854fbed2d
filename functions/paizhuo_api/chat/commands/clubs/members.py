"""Joining and leaving a club, listing its members, and what its admins do about them."""

from typing import NamedTuple

from paizhuo.notation.phrases import counted, labelled, lines, listed, noted, phrase, spaced
from paizhuo.notation.spelling import quoted
from paizhuo.refusal import NotYours, Refusal
from paizhuo.text import Text
from paizhuo_api.chat.commands.clubs.which_club import (
    HANDLE,
    club_to_change,
    club_to_show,
    even,
    only_in_a_room,
)
from paizhuo_api.chat.commands.nuisances import unblock
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.commands.which_table import Unclear
from paizhuo_api.chat.wording import club as wording
from paizhuo_api.chat.wording.names import called, shown
from paizhuo_api.chat.wording.notes import Choice
from paizhuo_api.service.accounts.apps import app_caller
from paizhuo_api.service.accounts.players import names_of
from paizhuo_api.service.clubs import founding, members
from paizhuo_api.service.clubs.club_items import ANY_MEMBER, Club, Member
from paizhuo_api.service.clubs.views import list_members


class _Deed(NamedTuple):
    command: Text
    changes: members.MemberChanges | None
    """None to remove them."""
    done: Text


_DEEDS = {
    "remove member": _Deed(
        Text("remove member", "移出成员"),
        None,
        Text("{who} is out of the standings, until they next play.", "{who} 已移出排行榜，再入座就会回来。"),
    ),
    "bar member": _Deed(
        Text("bar member", "拉黑成员"),
        {"barred": True},
        Text("{who} is barred from this group’s tables.", "{who} 已被拉黑，不能再上本群的牌桌。"),
    ),
    "unbar member": _Deed(
        Text("unbar member", "解除拉黑"),
        {"barred": False},
        Text("{who} may play here again.", "{who} 可以再上本群的牌桌了。"),
    ),
    "make admin": _Deed(
        Text("make admin", "添加管理员"),
        {"admin": True},
        Text("{who} is an admin of the club.", "{who} 已是俱乐部管理员。"),
    ),
    "unmake admin": _Deed(
        Text("unmake admin", "撤销管理员"),
        {"admin": False},
        Text("{who} is no longer an admin of the club.", "{who} 不再是俱乐部管理员。"),
    ),
}


def join(speaker: Speaker) -> Effect:
    code = speaker.command.rest[:64]
    if not (code or speaker.room):
        raise Refusal(
            "no_code", "Add the club’s code: “join club 7K2M9QXA”.", "请写上邀请码，如“加入俱乐部 7K2M9QXA”。"
        )
    caller = app_caller(speaker.app_id, speaker.incoming.user.id)
    club = founding.join_club(speaker.ctx, caller, code or club_to_change(speaker).code)
    text = phrase(
        "{who} is a member of {club}.",
        "{who} 已加入 {club}。",
        who=called(speaker.player.name),
        club=shown(club.name),
    )
    # Another room is not told of a club that is not its own.
    return Effect([speaker.here(text) if not code or club.room == speaker.room else speaker.privately(text)])


def leave(speaker: Speaker) -> Effect:
    club = club_to_show(speaker, speaker.command.rest, Text("leave club", "退出俱乐部"))
    if club.size == 1 and not club.room:
        raise Refusal(
            "last_member",
            "You are its last member, so leaving would delete it. To do that, type “link” and use the page.",
            "你是最后一名成员，退出会删除整个俱乐部。确实要删的话，请发送“网页”到网页上操作。",
        )
    members.leave_club(speaker.ctx, speaker.id, club.id)
    en, zh = (
        "{who} has left {club}. Their results are kept for their return.",
        "{who} 已退出 {club}，战绩会保留，再加入就恢复。",
    )
    return Effect([speaker.here(phrase(en, zh, who=called(speaker.player.name), club=shown(club.name)))])


def show(speaker: Speaker) -> Effect:
    """Who is barred is for admins, and so not for a room."""
    club = club_to_show(speaker, speaker.command.rest, Text("members", "成员列表"))
    present = [
        each for each in list_members(speaker.ctx, club, speaker.id, None)["members"] if not each["barred"]
    ]
    present.sort(key=lambda each: (not each["admin"], each["joined_at"]))
    admin = Text("admin", "管理员")
    names = [
        noted(called(each["name"]), admin) if each["admin"] else called(each["name"]) for each in present
    ]
    ways = listed(phrase("“{deed} NAME”", "“{deed} 名字”", deed=each.command) for each in _DEEDS.values())
    text = [
        wording.heading(club, counted(club.size, "member", "名成员")),
        *(listed(names[start : start + 10]) for start in range(0, len(names), 10)),
        Text("The rest are on the phone page.", "其余成员请到网页上看。") if club.size > len(names) else None,
        labelled(Text("An admin can type", "管理员可以发送"), ways) if speaker.room else None,
    ]
    return Effect([speaker.here(lines(text))])


def manage(speaker: Speaker) -> Effect:
    if speaker.room is None and speaker.command.name == "unbar member" and speaker.command.lang == "zh":
        return unblock(speaker)  # 取消拉黑 undoes 拉黑 as well.
    if speaker.room is None:
        raise only_in_a_room()
    deed = _DEEDS[speaker.command.name]
    club = club_to_show(speaker, "", deed.command)
    if speaker.id not in club.admins:
        admins = listed(sorted(map(called, names_of(speaker.ctx, club.admins).values())))
        en, zh = "Only the club’s admins can do that: {admins}.", "只有俱乐部管理员可以这样做：{admins}。"
        raise NotYours("admin_only", *phrase(en, zh, admins=admins))
    player_id, name = _member_named(speaker, club, deed.command)
    if deed.changes is None:
        members.remove_member(speaker.ctx, speaker.id, club.id, player_id)
    else:
        members.change_member(speaker.ctx, speaker.id, club.id, player_id, deed.changes)
    return Effect([speaker.here(phrase(*deed.done, who=called(name)))])


def is_manage_chatter(speaker: Speaker) -> bool:
    """A group has admins and bans of its own, so from anyone else these words are about those."""
    return speaker.may_be_chatting and not (speaker.club and speaker.id in speaker.club.admins)


def _member_named(speaker: Speaker, club: Club, command: Text) -> tuple[str, str]:
    """Only a whole name or a handle acts at once. Part of a name is offered back."""
    typed = even(speaker.command.rest.removeprefix("@"))
    if not typed:
        raise Refusal(
            "unknown_member", *phrase("Type “{c}” and a name.", "请在“{c}”后面写上名字。", c=command)
        )
    joined = {
        each.player_id: each.joined_at
        for each in Member.find_all(speaker.ctx, club.key.partition, ANY_MEMBER)
    }
    names = names_of(speaker.ctx, joined)
    whole = [each for each, name in names.items() if typed in (even(name), each[:HANDLE])]
    if len(whole) == 1:
        return whole[0], names[whole[0]]
    likely = sorted(whole or [each for each in names if typed in even(names[each])], key=joined.__getitem__)
    if not likely:
        en, zh = (
            "No member is called “{who}”. Type “members” to list them.",
            "没有叫“{who}”的成员，发送“成员列表”可以查看。",
        )
        raise Refusal("unknown_member", *phrase(en, zh, who=quoted(speaker.command.rest)))
    choices = [Choice(called(names[each]), spaced([command, each[:HANDLE]])) for each in likely[:10]]
    question = Text("Whom do you mean? Whoever joined first is first.", "你指的是哪一位？按加入先后排列。")
    raise Unclear(lines([question, *(spaced([c.label, "→", c.command]) for c in choices)]), choices)
