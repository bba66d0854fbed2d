"""Whatever goes wrong beneath it, the service says when to try again, and meets no fault of its own."""

_EXPECTED_ERRORS = ("Unavailable", "Conflict", "TryLater", "ExpertLate")


def findings(world):
    for each in world.exchanges:
        if each.status == 500:
            yield "server fault", each.request.route, "it gave 500"
        if each.status == 503 and "Retry-After" not in each.headers:
            yield "server fault", each.request.route, "it gave 503 without Retry-After"
    for logged in world.logged:
        if logged["error"] not in _EXPECTED_ERRORS:
            yield "server fault", logged["stack"][-1], logged["error"]
    for letter in world.notices.dead_letters:
        yield "server fault", "the dead letters", letter
