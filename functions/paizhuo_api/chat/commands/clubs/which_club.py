"""Which club a command is about."""

from paizhuo.notation.phrases import lines, spaced
from paizhuo.refusal import NotNow, Refusal
from paizhuo.text import Text
from paizhuo_api.chat.commands.speaker import Speaker
from paizhuo_api.chat.commands.which_table import Unclear
from paizhuo_api.chat.reading.plain_text import plain
from paizhuo_api.chat.rooms import club_for_room
from paizhuo_api.chat.wording.names import shown
from paizhuo_api.chat.wording.notes import Choice
from paizhuo_api.service.clubs.admission import barred, is_welcome
from paizhuo_api.service.clubs.club_items import Club
from paizhuo_api.service.clubs.views import clubs_of

MOST_OFFERED = 10
HANDLE = 8
"""So much of an id stands for a club or a member in a button."""


def club_to_show(speaker: Speaker, named: str, command: Text) -> Club:
    """In private, `named` is part of a club's name, or its handle. `command` would ask again."""
    if speaker.room:
        if speaker.club is None:
            raise NotNow(
                "no_club",
                "Nobody has played here yet. Type “new” to open a table, and I will keep the group’s score.",
                "本群还没有战绩。发送“开桌”打一桌，我就会记下成绩和排名。",
            )
        return speaker.club
    clubs = clubs_of(speaker.ctx, speaker.id)
    clubs = [club for club in clubs if answers_to(named, club.name, club.id)] or clubs
    if len(clubs) == 1:
        return clubs[0]
    if not clubs:
        raise NotNow(
            "no_club",
            "You are in no club. Play a table in a group to join its own, or type “join club” and a code.",
            "你还没有加入俱乐部。在群里打一桌就会加入那个群的俱乐部，也可以发送“加入俱乐部”和邀请码。",
        )
    offered = clubs[:MOST_OFFERED]
    choices = [Choice(Text(shown(c.name), shown(c.name)), spaced([command, c.id[:HANDLE]])) for c in offered]
    ways = [spaced([choice.label, "→", choice.command]) for choice in choices]
    raise Unclear(lines([Text("Which club?", "哪个俱乐部？"), *ways]), choices)


def club_to_change(speaker: Speaker) -> Club:
    """We cannot tell who runs a room, so anyone in it who is not barred may set its club up."""
    if speaker.room is None:
        raise only_in_a_room()
    club = speaker.club or club_for_room(speaker.ctx, speaker.app_id, speaker.room, speaker.player)
    if not is_welcome(speaker.ctx, club, speaker.id):
        raise barred()
    return club


def only_in_a_room() -> Refusal:
    return Refusal(
        "not_in_room",
        "Type that in the group, or type “link” and do it on the phone page.",
        "请在群里发送，或者发送“网页”到网页上操作。",
    )


def answers_to(typed: str, name: str, own_id: str) -> bool:
    return bool(typed) and (even(typed) in even(name) or typed.lower() == own_id[:HANDLE])


def even(name: str) -> str:
    return (plain(name) or name).casefold()


def is_chatter(speaker: Speaker) -> bool:
    """In a room that has never played, `members` is about the room."""
    return speaker.may_be_chatting and speaker.club is None
