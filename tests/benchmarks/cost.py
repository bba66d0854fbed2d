"""Bills and quotas: measured usage, at list prices and assumed run times. docs/cost.md explains them."""

from collections import Counter

from paizhuo.times import DAY, MINUTE
from tests.benchmarks.chat_usage import chat_usage
from tests.benchmarks.figures import Figure, report
from tests.benchmarks.usage import largest_answer, usage
from tests.support.template import template

MILLION, GIGABYTE, MONTH_DAYS = 10**6, 2**30, 30

# Dollars in us-east-1, on arm64, with no free tier and no discount for volume.
PRICES = {
    "requests": ("API Gateway", 1.00 / MILLION),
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
LAMBDAS_OWN_LOG_BYTES, HEADER_BYTES, STORED_BYTES_A_PLAYER = 400, 400, 100_000
IDLE_QUEUE_CALLS_A_MINUTE = 15

MOVES_A_DAY = 20
READS_A_MOVE = {"inbox": 1, "table": 1, "events": 1, "poll": 5}
PEAK = 4

ACCOUNT_CONCURRENCY = 1000
CAPS = {name: parameter["Default"] for name, parameter in template()["Parameters"].items()}
MOST_DELIVERIES_A_REQUEST = 8 * 20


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
        + invoked(used["changes"], STREAM_SECONDS)
        + invoked(used["deliveries"], DELIVERY_SECONDS, gigabytes=0.5)
        + Counter(
            gb_seconds=used["visits"] * VISIT_SECONDS,
            queue_calls=3 * used["deliveries"],
            bytes_out=HEADER_BYTES * (used["requests"] + used["deliveries"]),
        )
    )


def idle_month():
    minutes = MONTH_DAYS * DAY // MINUTE
    each_minute = Counter(read_units=4, queue_calls=IDLE_QUEUE_CALLS_A_MINUTE) + invoked(1, SWEEP_SECONDS)
    return times(minutes, each_minute) + Counter(alarm_metrics=8, custom_metrics=8)


def bill(name, used):
    by_service = Counter()
    for resource, (service, price) in PRICES.items():
        by_service[service] += used[resource] * price
    parts = ", ".join(f"{service} {dollars:,.2f}" for service, dollars in by_service.items() if dollars)
    return Figure(name, f"${by_service.total():,.2f}", beside=parts)


def shares_at_peak(players, turn):
    second = times(players * MOVES_A_DAY * PEAK / DAY, turn)
    loads = {
        "Lambda concurrency": (second["seconds"], ACCOUNT_CONCURRENCY),
        "API Gateway requests": (second["requests"], 10_000),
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


def worst_day():
    """Every cap held at once, for 24 hours."""
    requests = CAPS["RequestsPerSecond"] * DAY
    deliveries = requests * MOST_DELIVERIES_A_REQUEST
    sent = CAPS["DeliveryConcurrency"] * DAY / DELIVERY_SECONDS
    return invoked(2 * requests + sent, 0) + Counter(
        requests=requests,
        gb_seconds=ACCOUNT_CONCURRENCY * DAY,
        read_units=2 * CAPS["MaxReadUnits"] * DAY,
        write_units=2 * CAPS["MaxWriteUnits"] * DAY,
        queue_calls=deliveries / 10 + 2 * sent,
        bytes_out=requests * largest_answer(),
    )


def measure():
    used = usage() | chat_usage()
    shown = ("read_units", "write_units", "bytes_out", "log_bytes", "changes", "deliveries", "visits")
    for kind, each in used.items():
        yield Figure(f"one {kind}", ", ".join(f"{name} {each[name]:,.2f}" for name in shown if each[name]))
    move = billed(used["move"], MOVE_SECONDS)
    turn = sum((times(count, billed(used[kind], READ_SECONDS)) for kind, count in READS_A_MOVE.items()), move)
    yield bill("a million moves, with their notices", times(MILLION, move))
    yield bill("a million moves, with their notices and polling", times(MILLION, turn))
    yield bill("a million typed moves", times(MILLION, billed(used["typed move"], TYPED_SECONDS)))
    yield bill("an idle month", idle_month())
    for players in 100, 10_000, MILLION:
        stored = Counter(stored_bytes=players * STORED_BYTES_A_PLAYER)
        month = times(players * MOVES_A_DAY * MONTH_DAYS, turn) + idle_month() + stored
        yield bill(f"{players:,} players, a month", month)
        yield shares_at_peak(players, turn)
    yield bill(
        "a day of nothing but moves at the default throttle", times(CAPS["RequestsPerSecond"] * DAY, move)
    )
    yield bill("a day with every default cap held", worst_day())


if __name__ == "__main__":
    report(measure())
