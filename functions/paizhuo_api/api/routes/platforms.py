"""Where the chat platforms send their updates. An adapter is imported when it is first called."""

from typing import Any

from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Router
from paizhuo_api.service.errors import NotFound, Unauthenticated

router = Router("chat")


@router.route("POST", "/v1/chat/telegram", needs_token=False, in_openapi=False)
def post_telegram_update(call: Call) -> dict[str, Any]:
    return _answer(call, "telegram")


@router.route("POST", "/v1/chat/discord", needs_token=False, in_openapi=False)
def post_discord_interaction(call: Call) -> dict[str, Any]:
    return _answer(call, "discord")


@router.route("POST", "/v1/chat/qq", needs_token=False, in_openapi=False)
def post_qq_event(call: Call) -> dict[str, Any]:
    return _answer(call, "qq")


def _answer(call: Call, name: str) -> dict[str, Any]:
    from paizhuo_api.chat.platforms.configuration import Off, configured

    try:
        platform = configured(name)
    except Off:
        raise NotFound(
            "platform_off",
            f"This adapter is not set up. `paizhuo register {name}` says what it lacks.",
            f"这个平台还没有配置好，运行 `paizhuo register {name}` 可以查看缺少什么。",
        ) from None
    if not platform.is_genuine(call, call.ctx.now()):
        raise Unauthenticated(
            "invalid_signature",
            "The request's signature is missing, wrong or out of date.",
            "请求的签名缺失、不正确或已过期。",
        )
    return platform.answer(call.ctx_with_address, call)
