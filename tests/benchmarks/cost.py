"""Bills and quotas: measured usage, at list prices and assumed run times. docs/cost.md explains them."""

from collections import Counter

from paizhuo.times import DAY, MINUTE
from paizhuo_api.api.call import LARGEST_UPLOAD
from paizhuo_api.service.live.connections import MOST_CONNECTIONS
from paizhuo_api.sockets.interface import SOCKET_LIFE
from tests.benchmarks.chat_usage import chat_usage
from tests.benchmarks.figures import Figure, report
from tests.benchmarks.talk_usage import talk_usage
from tests.benchmarks.usage import BETWEEN_LIVE_MOVES, TURNS, open_answers, usage
from tests.support.template import template

MILLION, GIGABYTE, MONTH_DAYS = 10**6, 2**30, 30

# Dollars in us-east-1, on arm64, with no free tier and no discount for volume.
PRICES = {
    "requests": ("API Gateway", 1.00 / MILLION),
    "messages": ("API Gateway", 1.00 / MILLION),
    "socket_minutes": ("API Gateway", 0.25 / MILLION),
    "invocations": ("Lambda", 0.20 / MILLION),
    "gb_seconds": ("Lambda", 0.0000133),
    "read_units": ("DynamoDB", 0.125 / MILLION),
    "write_units": ("DynamoDB", 0.625 / MILLION),
    "queue_calls": ("SQS", 0.40 / MILLION),
    "log_bytes": ("logs", 0.53 / GIGABYTE),  # Taking them in, and keeping them a month.
    "bytes_out": ("data out", 0.09 / GIGABYTE),
    "alarm_metrics": ("alarms and metrics", 0.10),
    "custom_metrics": ("alarms and metrics", 0.30),
    "stored_bytes": ("DynamoDB", 0.45 / GIGABYTE),  # A month, with point-in-time recovery.
}

# Nothing here can measure these.
MOVE_SECONDS, READ_SECONDS, STREAM_SECONDS, DELIVERY_SECONDS = 0.04, 0.025, 0.03, 0.2
SWEEP_SECONDS, VISIT_SECONDS, TYPED_SECONDS = 0.06, 0.02, 0.12
HANDSHAKE_SECONDS, SIGNAL_SECONDS = 0.04, 0.02
LAMBDAS_OWN_LOG_BYTES, HEADER_BYTES, STORED_BYTES_A_PLAYER = 400, 400, 100_000
IDLE_QUEUE_CALLS_A_MINUTE = 15  # For each of two queues.

MOVES_A_DAY = 20
POLLING = {"move": 1, "inbox": 1, "table": 1, "events": 1, "poll": 5}
LISTENING = {"move with a socket": 1, "inbox": 1, "table": 1, "events": 1, "socket": 1}
ALL_PRESENT = {"live move": 1, "table": 3, "events": 3}
MINUTES_A_VISIT = 1
PEAK = 4

BILL_TO_BEAT = 168
"""For 10,000 players who poll, in 1.0.0."""

ACCOUNT_CONCURRENCY = 1000
CAPS = {name: parameter["Default"] for name, parameter in template()["Parameters"].items()}
MOST_DELIVERIES_A_REQUEST = 8 * 20
MOST_SIGNALS_A_REQUEST = 8 * MOST_CONNECTIONS


def times(factor, used):
    return Counter({name: factor * amount for name, amount in used.items()})


def invoked(count, seconds, gigabytes=1):
    run = {"invocations": 1, "seconds": seconds, "gb_seconds": seconds * gigabytes}
    return times(count, run | {"log_bytes": LAMBDAS_OWN_LOG_BYTES})


def billed(used, seconds):
    """With the functions that it sets off. None shares an invocation, as under load they would."""
    return (
        used
        + invoked(used["requests"], seconds)
        + invoked(used["handshakes"], HANDSHAKE_SECONDS)
        + invoked(used["changes"], STREAM_SECONDS)
        + invoked(used["deliveries"], DELIVERY_SECONDS, gigabytes=0.5)
        + Counter(
            gb_seconds=used["visits"] * VISIT_SECONDS + used["signalled_changes"] * SIGNAL_SECONDS,
            messages=used["handshakes"] + used["signals"],
            queue_calls=3 * used["deliveries"],
            bytes_out=HEADER_BYTES * (used["requests"] + used["deliveries"]),
        )
    )


def turn_of(used, requests, socket_minutes=0):
    """A move, and all that clients ask for around it."""
    parts = (
        times(count, billed(used[kind], MOVE_SECONDS if kind in TURNS else READ_SECONDS))
        for kind, count in requests.items()
    )
    return sum(parts, Counter(socket_minutes=socket_minutes))


def month_of(players, turn):
    stored = Counter(stored_bytes=players * STORED_BYTES_A_PLAYER)
    return times(players * MOVES_A_DAY * MONTH_DAYS, turn) + idle_month() + stored


def idle_month():
    minutes = MONTH_DAYS * DAY // MINUTE
    each_minute = Counter(read_units=4, queue_calls=2 * IDLE_QUEUE_CALLS_A_MINUTE) + invoked(1, SWEEP_SECONDS)
    return times(minutes, each_minute) + Counter(alarm_metrics=10, custom_metrics=8)


def bill(name, used, under=None):
    by_service = Counter()
    for resource, (service, price) in PRICES.items():
        by_service[service] += used[resource] * price
    parts = ", ".join(f"{service} {dollars:,.2f}" for service, dollars in by_service.items() if dollars)
    target = (f"under ${under}", by_service.total() < under) if under else ()
    return Figure(name, f"${by_service.total():,.2f}", *target, beside=parts)


def shares_at_peak(players, turn):
    second = times(players * MOVES_A_DAY * PEAK / DAY, turn)
    loads = {
        "Lambda concurrency": (second["seconds"], ACCOUNT_CONCURRENCY),
        "API Gateway requests": (second["requests"], 10_000),
        "new sockets": (second["handshakes"], 500),
        "DynamoDB read units": (second["read_units"], 40_000),
        "DynamoDB write units": (second["write_units"], 40_000),
        "RequestsPerSecond": (second["requests"], CAPS["RequestsPerSecond"]),
        "MaxReadUnits": (second["read_units"], CAPS["MaxReadUnits"]),
        "MaxWriteUnits": (second["write_units"], CAPS["MaxWriteUnits"]),
        "DeliveryConcurrency": (second["deliveries"] * DELIVERY_SECONDS / 10, CAPS["DeliveryConcurrency"]),
        "the sweep": (second["visits"] * VISIT_SECONDS, 53 / MINUTE),
    }
    shares = ", ".join(f"{name} {load:,.2f} ({load / most:.1%})" for name, (load, most) in loads.items())
    return Figure(f"{players:,} players, a second at the peak", shares)


def most_bytes_out(requests):
    """Each of Lambda's instances has allowances of its own, which begin full."""
    sizes = open_answers()
    unlimited = max(
        sizes.pop(None), LARGEST_UPLOAD
    )  # With enough players, any request may be for a voice note.
    sent = {limit: ACCOUNT_CONCURRENCY * limit.own.most * (1 + DAY / limit.own.seconds) for limit in sizes}
    return sum(sent[limit] * sizes[limit] for limit in sizes) + (requests - sum(sent.values())) * unlimited


def worst_day():
    """Every cap held at once, for 24 hours."""
    requests = CAPS["RequestsPerSecond"] * DAY
    deliveries = requests * MOST_DELIVERIES_A_REQUEST
    sent = CAPS["DeliveryConcurrency"] * DAY / DELIVERY_SECONDS
    handshakes = requests  # The sockets' API has the same throttle.
    return invoked(2 * requests + handshakes + sent, 0) + Counter(
        requests=requests,
        messages=handshakes + requests * MOST_SIGNALS_A_REQUEST,
        socket_minutes=handshakes * SOCKET_LIFE / MINUTE,
        gb_seconds=ACCOUNT_CONCURRENCY * DAY,
        read_units=2 * CAPS["MaxReadUnits"] * DAY,
        write_units=2 * CAPS["MaxWriteUnits"] * DAY,
        queue_calls=deliveries / 10 + 2 * sent,
        bytes_out=most_bytes_out(requests),
    )


def measure():
    used = usage() | chat_usage() | talk_usage()
    shown = (
        "read_units",
        "write_units",
        "bytes_out",
        "log_bytes",
        "changes",
        "deliveries",
        "visits",
        "signals",
    )
    for kind, each in used.items():
        yield Figure(f"one {kind}", ", ".join(f"{name} {each[name]:,.2f}" for name in shown if each[name]))
    move = billed(used["move"], MOVE_SECONDS)
    polling, turn = turn_of(used, POLLING), turn_of(used, LISTENING, MINUTES_A_VISIT)
    live = turn_of(used, ALL_PRESENT, 4 * BETWEEN_LIVE_MOVES / MINUTE)
    yield bill("a million moves, with their notices", times(MILLION, move))
    yield bill("a million moves, with their notices and polling", times(MILLION, polling))
    yield bill("a million moves, with their notices and a socket for each", times(MILLION, turn))
    yield bill("a million moves with everyone present", times(MILLION, live))
    for kind in (each for each in used if each.startswith(("move with no webhook", "move by an app"))):
        yield bill(f"a million of one {kind}", times(MILLION, billed(used[kind], MOVE_SECONDS)))
    yield bill("a million typed moves", times(MILLION, billed(used["typed move"], TYPED_SECONDS)))
    for kind in "message", "voice note":
        yield bill(f"a million {kind}s, each read by three", times(MILLION, billed(used[kind], MOVE_SECONDS)))
    yield bill("an idle month", idle_month())
    for players in 100, 10_000, MILLION:
        under = BILL_TO_BEAT if players == 10_000 else None
        yield bill(f"{players:,} players, a month", month_of(players, turn), under)
        yield shares_at_peak(players, turn)
    yield bill("10,000 players who poll, a month", month_of(10_000, polling))
    yield bill("10,000 players who are all present, a month", month_of(10_000, live))
    yield bill(
        "a day of nothing but moves at the default throttle", times(CAPS["RequestsPerSecond"] * DAY, move)
    )
    yield bill("a day with every default cap held", worst_day())


if __name__ == "__main__":
    report(measure())
