"""One request, as a route sees it."""

import re
from base64 import b64decode
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any
from urllib.parse import unquote

from paizhuo.reading import parse_json
from paizhuo.refusal import Refusal
from paizhuo.text import Lang
from paizhuo_api.api.problems import TooLarge
from paizhuo_api.service.accounts.app_items import checked_user_id
from paizhuo_api.service.accounts.credentials import Caller, authenticate, authenticate_app, is_operator
from paizhuo_api.service.context import Context
from paizhuo_api.settings import HOST

LARGEST_BODY = 64 * 1024
LARGEST_UPLOAD = 128 * 1024
"""Fifteen seconds of sound at 64 kbit/s, which is twice what the page asks a recorder for."""
LONGEST_IDEMPOTENCY_KEY = 255

_LANGUAGE_RANGE = re.compile(r"(?:^|,)\s*(en|zh)\b[^,;]*(?:;\s*q=([01](?:\.\d{0,3})?))?")


class Call:
    def __init__(self, ctx: Context, event: dict[str, Any]) -> None:
        self.ctx = ctx
        self._event = event

    def header(self, name: str) -> str:
        """API Gateway gives header names in lower case."""
        return str((self._event.get("headers") or {}).get(name, "")).strip(" \t")

    @property
    def query(self) -> dict[str, str]:
        """A parameter that is left empty counts as left out."""
        return {
            name: value for name, value in (self._event.get("queryStringParameters") or {}).items() if value
        }

    @property
    def source_ip(self) -> str:
        return str(self._event["requestContext"]["http"]["sourceIp"])

    @property
    def ctx_with_address(self) -> Context:
        """With a `public_url`. On AWS no setting can default to it, as the API is made after its function."""
        scheme = "https" if self.header("x-forwarded-proto").startswith("https") else "http"
        host = self._event["requestContext"].get("domainName", "")
        if self.ctx.settings.public_url or not re.fullmatch(HOST, host):
            return self.ctx
        settings = self.ctx.settings.model_copy(update={"public_url": f"{scheme}://{host}"})
        return replace(self.ctx, settings=settings)

    @property
    def token(self) -> str:
        scheme, _, token = self.header("authorization").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""

    @cached_property
    def caller(self) -> Caller:
        return authenticate(self.ctx, self.token, self.user_id)

    @cached_property
    def app_id(self) -> str:
        """The app whose key is the token."""
        return authenticate_app(self.ctx, self.token).id

    @property
    def by_operator(self) -> bool:
        return is_operator(self.ctx, self.token)

    @cached_property
    def user_id(self) -> str | None:
        """The user for whom an app acts, sent as UTF-8 either raw or percent-encoded."""
        sent = self.header("paizhuo-user")
        with suppress(UnicodeError):
            sent = sent.encode("latin-1").decode()  # HTTP servers read a header's bytes as Latin-1.
        return checked_user_id(unquote(sent, errors="surrogateescape")) if sent else None

    @property
    def lang(self) -> Lang:
        ranges = _LANGUAGE_RANGE.findall(self.header("accept-language")[:200].lower())
        best, weight = max(ranges, key=lambda each: float(each[1] or 1), default=("en", ""))
        return "zh" if best == "zh" and float(weight or 1) else "en"

    @property
    def idempotency_key(self) -> str | None:
        key = self.header("idempotency-key")
        if len(key) > LONGEST_IDEMPOTENCY_KEY:
            raise Refusal(
                "invalid_field",
                f"Idempotency-Key must have at most {LONGEST_IDEMPOTENCY_KEY} characters.",
                f"Idempotency-Key 最多只能有 {LONGEST_IDEMPOTENCY_KEY} 个字符。",
            )
        return key or None

    @cached_property
    def body(self) -> bytes:
        return self._body_within(LARGEST_BODY)

    @property
    def upload(self) -> bytes:
        """The body of a route that takes a file."""
        return self._body_within(LARGEST_UPLOAD)

    def _body_within(self, most: int) -> bytes:
        text: str = self._event.get("body") or ""
        body = b64decode(text) if self._event.get("isBase64Encoded") else text.encode(errors="surrogatepass")
        if len(body) > most:
            size = f"{most // 1024} KB"
            raise TooLarge("body_too_large", f"A body may be at most {size}.", f"请求体最大为 {size}。")
        return body

    @property
    def json(self) -> Any:
        """The body, whatever its Content-Type says: curl calls JSON a form unless it is told otherwise."""
        return parse_json(self.body) if self.body.strip() else {}
