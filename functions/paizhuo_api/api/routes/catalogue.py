"""Every route. Importing this imports every use case."""

from paizhuo_api.api.routes import (
    about,
    accounts,
    apps,
    challenges,
    chat,
    clubs,
    history,
    links,
    live,
    lobby,
    matching,
    moderation,
    openapi,
    platforms,
    play,
    players,
    referee,
    replays,
    running,
    subscriptions,
    talk,
    web,
)

_RESOURCES = (
    about,
    openapi,
    web,
    players,
    accounts,
    links,
    moderation,
    lobby,
    matching,
    running,
    play,
    live,
    history,
    talk,
    replays,
    clubs,
    challenges,
    subscriptions,
    apps,
    chat,
    platforms,
    referee,
)

_DECLARED = tuple(route for resource in _RESOURCES for route in resource.router.routes)

ROUTES = [*_DECLARED, openapi.document_route(_DECLARED)]
