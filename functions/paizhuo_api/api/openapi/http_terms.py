"""The headers, problems and credentials that operations share."""

from paizhuo_api.api.call import LARGEST_BODY, LARGEST_UPLOAD, LONGEST_IDEMPOTENCY_KEY
from paizhuo_api.api.openapi.generator import Schema
from paizhuo_api.service.accounts.app_items import LONGEST_USER_ID

PLAYER_TOKEN = "playerToken"
APP_KEY = "appKey"
OPERATOR_KEY = "operatorKey"

SECURITY_SCHEMES = {
    PLAYER_TOKEN: {
        "type": "http",
        "scheme": "bearer",
        "description": "A player's token, from `POST /v1/players`. Or an app's key, with `Paizhuo-User`.",
    },
    APP_KEY: {"type": "http", "scheme": "bearer", "description": "An app's key, from `POST /v1/apps`."},
    OPERATOR_KEY: {"type": "http", "scheme": "bearer", "description": "The key that the operator has set."},
}


def _request_header(name: str, description: str, **limits: int) -> Schema:
    return {"name": name, "in": "header", "description": description, "schema": {"type": "string", **limits}}


def _answer_header(description: str, kind: str = "string") -> Schema:
    return {"description": description, "required": True, "schema": {"type": kind}}


ACCEPT_LANGUAGE = _request_header("Accept-Language", "`zh` for messages in Chinese; otherwise English.")
IF_NONE_MATCH = _request_header("If-None-Match", "The `ETag` of the answer that you already have.")
IDEMPOTENCY_KEY = _request_header(
    "Idempotency-Key",
    "Any text that is new for each request you mean. A repeat with the same key makes nothing twice.",
    maxLength=LONGEST_IDEMPOTENCY_KEY,
)
PAIZHUO_USER = _request_header(
    "Paizhuo-User",
    f"With an app's key: the app's own id for the user to act as, who is made on first use. It has up to "
    f"{LONGEST_USER_ID} characters. Percent-encode `%`, and whatever is not ASCII.",
)
REQUEST_HEADERS = (ACCEPT_LANGUAGE, IDEMPOTENCY_KEY, IF_NONE_MATCH, PAIZHUO_USER)

ETAG = {"ETag": _answer_header("Send it as `If-None-Match` when you ask again.")}
_RETRY_AFTER = {"Retry-After": _answer_header("How many seconds to wait.", "integer")}

PROBLEMS = {
    401: "There is no valid token.",
    403: "This is not yours to do.",
    404: "There is no such thing, or it is not yours to see.",
    409: "Not now: the decision is over, say, or the table is full.",
    413: f"The body is over {LARGEST_BODY // 1024} KB, or a file is over {LARGEST_UPLOAD // 1024} KB.",
    422: "The request is malformed, or against the rules.",
    429: "Too fast. API Gateway's own throttle also answers 429, with no problem and no `Retry-After`.",
    500: "The server failed.",
    503: "The server cannot do this just now. Send the same request again.",
}
PROBLEM_HEADERS = {
    401: {"WWW-Authenticate": _answer_header("`Bearer`")},
    429: _RETRY_AFTER,
    503: _RETRY_AFTER,
}
