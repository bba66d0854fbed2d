"""Routes as plain functions, whose signatures both read the request and describe it for OpenAPI.

A route takes a Call, its path's parameters, and optionally a `body` and a `query` model. Powertools' own
validation is not used: it runs before authentication, and would need every game loaded at each cold start.
"""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

from aws_lambda_powertools.event_handler import Response
from pydantic import BaseModel
from pydantic_core import to_json

from paizhuo.reading import read
from paizhuo_api.api.call import Call
from paizhuo_api.service.accounts.app_items import app_partition
from paizhuo_api.service.accounts.credentials import app_named_in, suspended
from paizhuo_api.service.ids import digest
from paizhuo_api.service.limits.rates import Limit
from paizhuo_api.service.limits.read_limits import (
    DATA_PAGES,
    DOWNLOADS,
    HINTS,
    LINKS,
    POLLS,
    RECORDINGS,
    REPLAYS,
    RUNNING,
    VERDICTS,
    count_holders_read,
)

F = TypeVar("F", bound=Callable[..., Any])

_OF_A_CLUB = (
    "",
    "/members",
    "/members/{player_id}/ratings",
    "/tables",
    "/results",
    "/standings",
    "/challenges",
)

READ_LIMITS = {
    ("GET", "/v1/me/tables"): POLLS,
    ("POST", "/v1/me/live"): POLLS,
    ("GET", "/v1/tables/{table_id}"): POLLS,
    ("GET", "/v1/tables/{table_id}/events"): POLLS,
    ("GET", "/v1/invites/{code}/seat"): POLLS,
    **{("POST", f"/v1/tables/{{table_id}}/{each}"): RUNNING for each in ("seats", "proposals", "nudges")},
    ("GET", "/v1/tables/{table_id}/record"): POLLS,
    ("GET", "/v1/tables/{table_id}/talk"): POLLS,
    ("PATCH", "/v1/tables/{table_id}/talk"): POLLS,
    ("POST", "/v1/tables/{table_id}/talk/voice"): RECORDINGS,
    ("GET", "/v1/tables/{table_id}/talk/{seq}/voice"): RECORDINGS,
    ("GET", "/v1/tables/{table_id}/deals"): POLLS,
    ("GET", "/v1/tables/{table_id}/deals/{number}"): REPLAYS,
    ("POST", "/v1/tables/{table_id}/deals/{number}/advice"): POLLS,
    ("GET", "/v1/apps/me/messages"): POLLS,
    **{("GET", f"/v1/apps/me/{each}"): POLLS for each in ("users", "tables", "results")},
    **{("GET", f"/v1/clubs/{{club_id}}{each}"): POLLS for each in _OF_A_CLUB},
    ("GET", "/v1/me/clubs"): POLLS,
    ("GET", "/v1/me/blocks"): POLLS,
    ("GET", "/v1/me/data"): DATA_PAGES,
    ("POST", "/v1/me/links"): LINKS,
    ("GET", "/v1/me/challenges"): POLLS,
    ("GET", "/v1/challenges/{challenge_id}"): POLLS,
    ("GET", "/v1/challenges/{challenge_id}/entries/{number}"): REPLAYS,
    ("POST", "/v1/challenges/{challenge_id}/entries/{number}/advice"): POLLS,
    ("GET", "/v1/clubs/{club_id}/standings.csv"): DOWNLOADS,
    ("GET", "/v1/tables/{table_id}/hint"): HINTS,
    ("POST", "/v1/referee"): VERDICTS,
}


class Route(NamedTuple):
    method: str
    path: str
    function: Callable[..., Any]
    tag: str
    status: int = 200
    needs_token: bool = True
    refusals: tuple[int, ...] = ()
    """The statuses that it may refuse with, beyond those that any route of its shape may."""
    idempotency_key: bool = False
    etag: bool = False
    gzip: bool = False
    """Its answer is long, and is compressed for a client that accepts that. API Gateway never does it."""
    in_openapi: bool = True
    needs_app: bool = False
    """It is for an app key, and so is declared with `needs_token=False`."""
    operator_key: bool = False
    """The operator's key is taken as the token too. The route's function checks who is calling."""
    while_suspended: bool = False
    """It is open to a player whom the operator has suspended."""
    media_type: str | None = None
    """Of a route that answers with a text file, and not with JSON."""
    uploads: tuple[str, ...] = ()
    downloads: tuple[str, ...] = ()
    """The media types of the binary file that it takes as its body, and of the one that it answers with."""

    def respond(self, call: Call, arguments: dict[str, Any]) -> Response[Any]:
        self._admit(call)
        forms = self.function.__annotations__
        if "body" in forms:
            arguments["body"] = read(forms["body"], call.json)
        if "query" in forms:
            known = {name: value for name, value in call.query.items() if name in forms["query"].model_fields}
            arguments["query"] = read(forms["query"], known)
        answer = self.function(call, **arguments)
        if isinstance(answer, Response):
            return answer
        if answer is None:
            return Response(204)
        # to_json fails on a model whose build is still deferred, as it can be after a cold start.
        text = answer.model_dump_json() if isinstance(answer, BaseModel) else to_json(answer).decode()
        if self.etag:
            return cacheable(call, text, "application/json", "private, no-cache")
        return Response(
            self.status, "application/json", text, {"Cache-Control": "no-store"}, compress=self.gzip
        )

    def _admit(self, call: Call) -> None:
        """A stranger gets 401 before learning anything else."""
        if limit := READ_LIMITS.get((self.method, self.path)):
            _count_read(call, limit, by_app=self.needs_app)
        if self.needs_app and not self.operator_key:
            call.app_id  # noqa: B018 - raises for a false key.
        if self.needs_token:
            if call.caller.suspended and not self.while_suspended:
                raise suspended()
            app_id = call.caller.app_id
            # Whoever sits at a table has been made already, so a move does not pay for this read.
            if app_id and call.user_id and "{table_id}" not in self.path:
                from paizhuo_api.service.accounts.apps import find_or_make_user  # Nor for this import.

                find_or_make_user(call.ctx, app_id, call.user_id, None, call.lang)


class Router:
    def __init__(self, tag: str) -> None:
        self.tag = tag
        self.routes: list[Route] = []

    def route(self, method: str, path: str, **traits: Any) -> Callable[[F], F]:
        """`traits` are Route's other fields."""

        def register(function: F) -> F:
            self.routes.append(Route(method, path, function, self.tag, **traits))
            return function

        return register


def _count_read(call: Call, limit: Limit, *, by_app: bool) -> None:
    """Only a true token spends, so a forged one uses up nothing. `by_app` is for none of its users."""

    def holder() -> str:
        return app_partition(call.app_id) if by_app else call.caller.player_id

    credential = digest(f"{by_app} {call.token} {'' if by_app else call.user_id or ''}")
    count_holders_read(call.ctx, limit, credential, app_named_in(call.token), holder)


def cacheable(call: Call, body: str, content_type: str, cache_control: str) -> Response[Any]:
    """The ETag is a hash of this very body, so it tells a viewer nothing that the body does not."""
    etag = f'"{sha256(body.encode()).hexdigest()[:32]}"'
    headers = {"ETag": etag, "Cache-Control": cache_control}
    known = [tag.strip().removeprefix("W/").strip('"') for tag in call.header("if-none-match").split(",")]
    if etag.strip('"') in known or "*" in known:
        return Response(304, headers=headers)
    return Response(200, content_type, body, headers)
