"""Refusals that the rules know nothing of. api/problems.py gives each its HTTP status."""

from paizhuo.refusal import Refusal


class Unauthenticated(Refusal):
    """No valid token."""


class NotFound(Refusal):
    """No such thing, or not the caller's to see."""


class TryLater(Refusal):
    """The same request may succeed after `retry_after` seconds."""

    def __init__(self, code: str, en: str, zh: str, retry_after: int) -> None:
        super().__init__(code, en, zh)
        self.retry_after = retry_after


class TooFast(TryLater):
    """The caller has met a limit."""


class Unreadable(TryLater):
    """One stored item cannot be read. It is left exactly as it is, and holds up nothing else."""


class DamagedTable(Unreadable):
    def __init__(self) -> None:
        super().__init__(
            "table_damaged",
            "This table's saved data is damaged, and the operator has been told. You can wait, or leave it.",
            "这张牌桌的存档损坏了，已通知管理员。你可以等待修复，也可以离桌。",
            retry_after=600,
        )


class NewerFormat(Unreadable):
    """An item was stored by a later release, as after a rollback."""

    def __init__(self) -> None:
        super().__init__(
            "newer_format",
            "This was saved by a newer version of the server. Nothing is lost; try again later.",
            "这份数据由更新版本的服务保存。数据没有丢失，请稍后再试。",
            retry_after=60,
        )
