"""Replaces all that a DynamoDB table holds. That takes many writes, and a stack may be running meanwhile."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from paizhuo_api.store.dynamodb import DynamoDbStore
from paizhuo_api.store.interface import Conflict, Item

LARGEST_ITEM = 399 * 1024
_CREDENTIALS = "token#"


def refill(store: DynamoDbStore, items: Callable[[], Iterator[Item]]) -> None:
    """Tokens go first and come back last, and nothing wakes until all is there that a sweep could need."""
    store.delete_all(item.key for item in store.scan(_CREDENTIALS))
    store.delete_all(item.key for item in store.scan())
    store.restore_all(item._replace(wake_at=None) for item in items() if not _is_credential(item))
    for item in items():
        if item.wake_at is not None and not _is_credential(item):
            with suppress(Conflict):  # It has been written since, with a `wake_at` of its own.
                store.restore_over_itself(item)
    store.restore_all(filter(_is_credential, items()))


def _is_credential(item: Item) -> bool:
    return item.key.partition.startswith(_CREDENTIALS)
