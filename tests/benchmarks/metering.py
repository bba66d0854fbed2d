"""A store that counts what DynamoDB would bill, from its published rules for item sizes and units."""

from collections import Counter
from math import ceil

from paizhuo_api.store.dynamodb import row_from
from paizhuo_api.store.interface import Check, Put


def size_of(item):
    """Names and values in bytes. A number takes a byte for each two digits, and one more."""

    def value_size(kind, value):
        return {"N": ceil(len(value) / 2) + 1, "B": len(value)}.get(kind) or len(value.encode())

    row = row_from(item) if item else {}
    return sum(len(name) + value_size(*next(iter(value.items()))) for name, value in row.items())


def read_units(size):
    return max(1, ceil(size / 4096))


class MeteredStore:
    """`used` counts calls by name, and `read_units`, `write_units` and `bytes_read`."""

    def __init__(self, store):
        self.store, self.used = store, Counter()

    def get(self, key):
        item = self.store.get(key)
        self._count_read("get", [size_of(item)])
        return item

    def get_many(self, keys):
        items = self.store.get_many(keys)
        missing = [0] * (len(keys) - len(items))
        self._count_read("get_many", [*map(size_of, items), *missing])
        return items

    def query(self, partition, prefix, **page):
        items = self.store.query(partition, prefix, **page)
        self._count_read("query", [sum(map(size_of, items))])
        return items

    def due(self, now, shards):
        keys = list(self.store.due(now, shards))
        self._count_read("due", [sum(len("".join(key)) for key in keys)])
        return iter(keys)

    def write(self, writes):
        for write in writes:
            new = write.item if isinstance(write, Put) else None
            old = self.store.get(new.key if new else write.key)
            units = max(1, ceil(max(size_of(old), size_of(new)) / 1024))
            self.used["write_units"] += units * (2 if len(writes) > 1 else 1)
            wakes = [item and item.wake_at for item in (old, new)]
            if wakes[0] != wakes[1] and not isinstance(write, Check):
                self.used["write_units"] += sum(wake_at is not None for wake_at in wakes)
        self.used["write"] += 1
        self.store.write(writes)

    def _count_read(self, call, sizes):
        self.used.update({call: 1, "bytes_read": sum(sizes), "read_units": sum(map(read_units, sizes))})
