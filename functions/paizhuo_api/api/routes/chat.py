"""The text layer. It is imported when it is first called, as it brings every game with it."""

from pydantic import Field

from paizhuo.reading import Input
from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Router
from paizhuo_api.chat.messages import Feed, Incoming, Reply

router = Router("chat")


class FeedQuery(Input):
    after: int = Field(default=0, ge=0, lt=10**15, strict=False, description="The last page's `cursor`.")


@router.route("POST", "/v1/chat/messages", needs_token=False, needs_app=True, refusals=(409, 429))
def post_chat_message(call: Call, body: Incoming) -> Reply:
    """Pass on what a user typed, and get the messages to send. A wrong move is a 200 that explains it."""
    from paizhuo_api.chat.layer import receive

    return receive(call.ctx_with_address, call.app_id, body, call.token)


@router.route("GET", "/v1/apps/me/messages", needs_token=False, needs_app=True)
def list_app_messages(call: Call, query: FeedQuery) -> Feed:
    """List the messages that no reply carried, for all your rooms and users. Each is kept for 48 hours."""
    from paizhuo_api.chat.delivery.feed import read_feed
    from paizhuo_api.chat.delivery.listeners import start_listening

    listener = start_listening(call.ctx, call.app_id)
    if listener.caught_up_to is not None:
        from paizhuo_api.chat.delivery.announcements import catch_up

        catch_up(call.ctx, listener)
    page = read_feed(call.ctx, call.app_id, query.after)
    page["more"] |= listener.caught_up_to is not None
    return page
