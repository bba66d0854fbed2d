"""Apps, as they are stored. An app acts for its own users, each of whom is a player."""

from typing import NamedTuple
from unicodedata import category

from paizhuo.refusal import Refusal
from paizhuo_api.service.documents import Document
from paizhuo_api.service.ids import digest
from paizhuo_api.store.interface import Key

LONGEST_USER_ID = 128
ANY_USER = "user#"


class Issued(NamedTuple):
    """What its owner's item keeps of a token or an app key."""

    id: str
    digest: str
    created_at: int
    name: str | None = None


class App(Document):
    id: str
    name: str
    created_at: int
    keys: list[Issued] = []
    match_within_app: bool = False
    suspended: list[str] = []
    """Its users whom the operator has suspended, by player id. A request with its key reads only this."""
    deleting: bool = False
    """Its deletion has begun, and its keys can do nothing but finish it."""

    @property
    def key(self) -> Key:
        return app_key(self.id)


class AppUser(Document):
    """Lists a player in their app's partition, so that deleting the app finds them."""

    app_id: str
    player_id: str

    @property
    def key(self) -> Key:
        return Key(app_partition(self.app_id), ANY_USER + self.player_id)


def app_partition(app_id: str) -> str:
    """Everything stored here is deleted with the app."""
    return f"app#{app_id}"


def app_key(app_id: str) -> Key:
    return Key(app_partition(app_id), "app")


def app_player_id(app_id: str, user_id: str | int) -> str:
    """Derived, so that acting for a user needs no look-up. The number 7 and the text "7" are one user."""
    return digest(f"{app_id}#{user_id}")[:16]


def checked_user_id(given: str | int) -> str:
    user_id = str(given)
    if not 0 < len(user_id) <= LONGEST_USER_ID or any(category(each) in ("Cc", "Cs") for each in user_id):
        raise Refusal(
            "invalid_user",
            f"A user's id has 1 to {LONGEST_USER_ID} characters, none of them a control character.",
            f"用户 ID 应有 1 到 {LONGEST_USER_ID} 个字符，且不能含有控制字符。",
        )
    return user_id
