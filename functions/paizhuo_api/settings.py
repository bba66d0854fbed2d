"""What the operator chooses. On AWS each comes from the variable PAIZHUO_<NAME>, set by template.yaml."""

from collections.abc import Mapping
from typing import Self

from pydantic import BaseModel, ConfigDict, Field

HOST = r"[A-Za-z0-9.:\[\]_-]{1,260}"
"""A name or an address, with any port."""


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    table_name: str = "paizhuo"
    retention_days: int = 90
    """How long an ended table can still be read."""
    operator_key: str = Field(default="", repr=False)
    """Lets its holder make apps, and players while sign-up is closed. While it is empty nobody holds it."""
    open_sign_up: bool = True
    open_apps: bool = False
    quick_match: bool = True
    rate_limits: bool = True
    expert_tables_a_day: int | None = Field(default=None, ge=0, le=1_000_000)
    """For all players together. None is no cap, and 0 turns experts off."""
    allow_private_webhooks: bool = False
    public_url: str = Field(default="", pattern=f"^(https?://{HOST}/?)?$")
    """Where players' browsers find this server. Left empty, it is wherever a request came in."""
    live_url: str = Field(default="", pattern=f"^(wss?://{HOST}(/[\\w/-]*)?)?$")
    """Where WebSockets open. Left empty, it is a path of this server."""
    live_management_url: str = ""
    """Where API Gateway takes signals for them. Left empty, it is `live_url` over HTTP."""

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> Self:
        given = {name: environment.get(f"PAIZHUO_{name.upper()}") for name in cls.model_fields}
        return cls.model_validate({name: value for name, value in given.items() if value})
