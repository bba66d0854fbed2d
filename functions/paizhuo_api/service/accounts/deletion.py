"""Deleting a player, a club, or an app with all its users.

Each step can be repeated, and whatever leads to the remaining work goes last, the credentials last of all.
So a request that is cut short, or that stops at its bound, is finished by sending it again.
"""

from collections.abc import Callable, Iterator
from typing import TypeVar

from paizhuo_api.service.accounts.app_items import ANY_USER, App, AppUser, app_key, app_partition
from paizhuo_api.service.accounts.credentials import credential_key
from paizhuo_api.service.accounts.players import Player, player_key, player_partition
from paizhuo_api.service.accounts.recovery import RECOVERY_SORT_KEY, without_recovery_code
from paizhuo_api.service.challenges.items import ANY_CHALLENGE, ChallengeLink, forgetting_writes
from paizhuo_api.service.clubs.club_items import (
    ANY_CLUB,
    ANY_MEMBER,
    Club,
    ClubLink,
    Member,
    club_key,
    code_key,
    find_member,
)
from paizhuo_api.service.clubs.forgetting import ends_with, traces_of, without
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import TooFast
from paizhuo_api.service.live.connections import hang_up
from paizhuo_api.service.moderation.items import ANY_BLOCK, ANY_REPORT, unblocking, unreporting
from paizhuo_api.service.notices.subscriptions import releasing_devices
from paizhuo_api.service.retry import retrying
from paizhuo_api.service.tables.departures import forget_at
from paizhuo_api.service.tables.memberships import ANY_MEMBERSHIP, Membership, stage_prefix
from paizhuo_api.service.talk.items import ANY_SAID, ANY_TALK, TalkLink
from paizhuo_api.service.talk.removal import MESSAGES_A_WRITE, unsaying, without_talker
from paizhuo_api.store.interface import MOST_WRITES, Check, Delete, Item, Key, Unavailable, Write

Owner = TypeVar("Owner", App, Player)

MOST_STEPS = 500
"""In one request. A step is a table, a user, a club, or a page of other items."""
MOST_SECONDS = 10

_TABLES_A_PAGE = 10
_ITEMS_A_PAGE = MOST_WRITES - 1
_HELD_ELSEWHERE_TOO: dict[str, Callable[[Context, Item], Iterator[Write]]] = {
    ANY_BLOCK: unblocking,
    ANY_REPORT: unreporting,
    RECOVERY_SORT_KEY: without_recovery_code,
}
"""By the prefix of an item in a player's partition, the writes that erase it and its other part."""


def delete_player(ctx: Context, player_id: str) -> None:
    _Deletion(ctx).of_player(player_id)


def delete_app(ctx: Context, app_id: str) -> None:
    _Deletion(ctx).of_app(app_id)


def delete_club(ctx: Context, club: Club) -> None:
    """One attempt, which raises Conflict if the club has changed since it was read."""
    _Deletion(ctx).of_club(club)


class _Deletion:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._steps_left = MOST_STEPS
        self._stop_at = ctx.clock() + MOST_SECONDS

    def of_app(self, app_id: str) -> None:
        self._mark_and_remove(App, app_key(app_id), self._remove_app)

    def of_player(self, player_id: str) -> None:
        self._mark_and_remove(Player, player_key(player_id), self._remove_player)

    def of_club(self, club: Club) -> None:
        """Members go first, after which nothing new is written in it. Its admins' links go last."""

        def link(player_id: str) -> Key:
            return ClubLink(partition=player_partition(player_id), club_id=club.id).key

        self._mark(club)
        for page in self._pages(club.key.partition, ANY_MEMBER, _ITEMS_A_PAGE // 2):
            self._step()
            others = {member.player_id for member in map(Member.from_item, page)} - {*club.admins}
            self._delete(club.unchanged(), [*(item.key for item in page), *map(link, sorted(others))])
        self._empty_around(club)
        of_app = [ClubLink(partition=app_partition(club.app_id), club_id=club.id).key] if club.app_id else []
        self._delete(club.delete(), [code_key(club.code), *map(link, club.admins), *of_app])

    def _mark(self, owner: App | Player | Club) -> None:
        if not owner.deleting:
            owner.deleting = True
            self._write([owner.put()])
            owner.version += 1

    def _mark_and_remove(self, kind: type[Owner], key: Key, remove: Callable[[Owner], None]) -> None:
        """Once it is marked, it gains no seat, token, user or anything else."""
        was_marked = False

        def attempt() -> None:
            nonlocal was_marked
            owner = kind.find(self._ctx, key)
            if owner is None or (was_marked and not owner.deleting):
                return  # Another request has finished the work, and the id may be in use again.
            self._mark(owner)
            was_marked = True
            remove(owner)

        retrying(self._ctx, attempt)

    def _remove_app(self, app: App) -> None:
        for club in self._clubs_of(app):
            self.of_club(club)
        for page in self._pages(app_partition(app.id), ANY_USER, _ITEMS_A_PAGE):
            for user in map(AppUser.from_item, page):
                self._step()
                self.of_player(user.player_id)
            self._delete(app.unchanged(), [item.key for item in page])
        self._empty_around(app)
        self._delete(app.delete(), [])

    def _remove_player(self, player: Player) -> None:
        hang_up(self._ctx, player.id)
        # Live tables first, since others are waiting at them.
        for prefix in stage_prefix("live"), ANY_MEMBERSHIP:
            for page in self._pages(player_partition(player.id), prefix, _TABLES_A_PAGE):
                for membership in map(Membership.from_item, page):
                    self._step()
                    forget_at(self._ctx, membership.table_id, player.id)
                self._delete(player.unchanged(), [item.key for item in page])
        for page in self._pages(player_partition(player.id), ANY_CHALLENGE, _TABLES_A_PAGE):
            for link in map(ChallengeLink.from_item, page):
                self._step()
                self._write(
                    [player.unchanged(), link.delete(), *forgetting_writes(self._ctx, link, player.id)]
                )
        self._silence(player)
        for prefix, erasing in _HELD_ELSEWHERE_TOO.items():
            for page in self._pages(player.key.partition, prefix, _TABLES_A_PAGE):
                self._step()
                self._write(
                    [player.unchanged(), *(each for item in page for each in erasing(self._ctx, item))]
                )
        self._take_off_suspended_list(player)
        for club in self._clubs_of(player):
            self._take_out_of(club, player)
        if releases := releasing_devices(self._ctx, player.key.partition):
            self._write([player.unchanged(), *releases])
        self._empty_around(player)
        listed = [AppUser(app_id=player.app_id, player_id=player.id).key] if player.app_id else []
        self._delete(player.delete(), [*listed, *(credential_key(token.digest) for token in player.tokens)])

    def _silence(self, player: Player) -> None:
        """Their messages go first, so that a page which hears of the removal finds them gone."""
        for page in self._pages(player.key.partition, ANY_SAID, MESSAGES_A_WRITE):
            self._step()
            self._write([player.unchanged(), *unsaying(page)])
        for page in self._pages(player.key.partition, ANY_TALK, _TABLES_A_PAGE):
            for link in map(TalkLink.from_item, page):
                self._step()
                self._write([player.unchanged(), *without_talker(self._ctx, link)])

    def _clubs_of(self, owner: App | Player) -> Iterator[Club]:
        """The link to each is deleted once the caller has done with it."""
        for page in self._pages(owner.key.partition, ANY_CLUB, _TABLES_A_PAGE):
            for link in map(ClubLink.from_item, page):
                self._step()
                if club := Club.find(self._ctx, club_key(link.club_id)):
                    yield club
                self._delete(owner.unchanged(), [link.key])

    def _take_off_suspended_list(self, player: Player) -> None:
        app = App.find(self._ctx, app_key(player.app_id)) if player.app_id and player.suspension else None
        if app and player.id in app.suspended and not app.deleting:
            app.suspended.remove(player.id)
            self._write([player.unchanged(), app.put()])

    def _take_out_of(self, club: Club, player: Player) -> None:
        ctx, member = self._ctx, find_member(self._ctx, club.id, player.id)
        if club.deleting or ends_with(club, member):
            self.of_club(club)
            return
        if member:
            smaller = [without(ctx, club, player.id)] if member.status == "in" else []
            self._write([player.unchanged(), member.delete(), *smaller])
        for prefix, erasing in traces_of(player.id):
            for page in self._pages(club.key.partition, prefix, _ITEMS_A_PAGE // 3):
                self._step()
                self._write([player.unchanged(), *erasing(ctx, page)])

    def _empty_around(self, owner: App | Player | Club) -> None:
        for page in self._pages(owner.key.partition, "", _ITEMS_A_PAGE):
            others = [item.key for item in page if item.key != owner.key]
            if not others:
                return
            self._step()
            self._delete(owner.unchanged(), others)

    def _pages(self, partition: str, prefix: str, size: int) -> Iterator[list[Item]]:
        """The first page, again and again: the caller deletes each."""
        while page := self._ctx.store.query(partition, prefix, limit=size):
            yield page

    def _delete(self, owner_as_marked: Check | Delete, keys: list[Key]) -> None:
        """So a slow repeat of this deletion takes nothing from a later owner of the same id."""
        self._write([owner_as_marked, *map(Delete, keys)])

    def _write(self, writes: list[Write]) -> None:
        """Each write gets a second try. If the first was kept, that is harmless or a conflict."""
        try:
            self._ctx.store.write(writes)
        except Unavailable:
            self._ctx.store.write(writes)

    def _step(self) -> None:
        self._steps_left -= 1
        if self._steps_left < 0 or self._ctx.clock() > self._stop_at:
            raise TooFast(
                "deletion_unfinished",
                "There was too much to delete at once. Send the same request again to carry on.",
                "要删除的内容太多，一次没有删完。请重发同一个请求继续。",
                retry_after=1,
            )
