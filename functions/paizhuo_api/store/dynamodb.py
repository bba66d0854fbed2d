"""The store on DynamoDB. template.yaml defines the table and its index."""

import heapq
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, Any

from botocore.exceptions import BotoCoreError, ClientError, ParamValidationError

from paizhuo_api.store.interface import (
    ALL_SHARDS,
    Check,
    Conflict,
    Delete,
    Item,
    Key,
    Put,
    Unavailable,
    Write,
    shard_of,
)

if TYPE_CHECKING:
    from types_boto3_dynamodb import DynamoDBClient

WAKE_INDEX = "wake"
RESTORED = "restored"
"""Marks a row that came from a backup, and so is no news to the stream. The next put drops the mark."""

_BATCH_SIZE = 100
_WRITE_BATCH_SIZE = 25
_WRITE_BATCH_PAUSES = (0, 0.1, 0.5, 1, 2, 4, 8, 15, 30)
_BATCH_PAUSES = (0, 0.02, 0.05, 0.1, 0.2, 0.4)
_CONFLICTS = {"ConditionalCheckFailedException", "TransactionConflictException"}
_CONFLICTS_IN_TRANSACTION = {"ConditionalCheckFailed", "TransactionConflict"}
_OUR_FAULTS = {"ValidationException", "AccessDeniedException", "ResourceNotFoundException"}


class DynamoDbStore:
    def __init__(self, client: "DynamoDBClient", table_name: str) -> None:
        self._client = client
        self._name = table_name

    def get(self, key: Key) -> Item | None:
        with _translated_errors():
            found = self._client.get_item(TableName=self._name, Key=_key(key), ConsistentRead=True)
        return item_from(found["Item"]) if "Item" in found else None

    def get_many(self, keys: Sequence[Key]) -> list[Item]:
        distinct = list(dict.fromkeys(keys))
        batches = (distinct[start : start + _BATCH_SIZE] for start in range(0, len(distinct), _BATCH_SIZE))
        return [item for batch in batches for item in self._get_batch(batch)]

    def query(
        self, partition: str, prefix: str, *, limit: int, after: str | None = None, reverse: bool = False
    ) -> list[Item]:
        request: dict[str, Any] = {
            "KeyConditionExpression": "pk = :pk",
            "ExpressionAttributeValues": {":pk": {"S": partition}},
            "ConsistentRead": True,
            "ScanIndexForward": not reverse,
            "Limit": limit,
        }
        if prefix:
            request["KeyConditionExpression"] += " AND begins_with(sk, :prefix)"
            request["ExpressionAttributeValues"][":prefix"] = {"S": prefix}
        if after is not None:
            request["ExclusiveStartKey"] = _key(Key(partition, after))
        return [item_from(row) for row in islice(self._rows(self._client.query, request), limit)]

    def write(self, writes: Sequence[Write]) -> None:
        with _translated_errors():
            match writes:
                case [Put() as put]:
                    self._client.put_item(**self._request(put))
                case [Delete() as delete]:
                    self._client.delete_item(**self._request(delete))
                case [_, *_]:
                    names = {Put: "Put", Delete: "Delete", Check: "ConditionCheck"}
                    steps: list[Any] = [{names[type(write)]: self._request(write)} for write in writes]
                    self._client.transact_write_items(TransactItems=steps)

    def due(self, now: int, shards: Collection[int] = ALL_SHARDS) -> Iterator[Key]:
        failures: list[Unavailable] = []

        def rows_in(shard: int) -> Iterator[Mapping[str, Any]]:
            try:
                yield from self._due_in(shard, now)
            except Unavailable as error:  # One throttled shard holds up no other.
                failures.append(error)

        for row in heapq.merge(*map(rows_in, shards), key=lambda row: int(row["wake_at"]["N"])):
            yield Key(row["pk"]["S"], row["sk"]["S"])
        if failures:
            raise failures[0]

    def scan(self, prefix: str = "") -> Iterator[Item]:
        request: dict[str, Any] = {"ConsistentRead": True}
        if prefix:
            request["FilterExpression"] = "begins_with(pk, :prefix)"
            request["ExpressionAttributeValues"] = {":prefix": {"S": prefix}}
        return map(item_from, self._rows(self._client.scan, request))

    def delete_all(self, keys: Iterable[Key]) -> None:
        self._write_batches({"DeleteRequest": {"Key": _key(key)}} for key in keys)

    def restore_all(self, items: Iterable[Item]) -> None:
        self._write_batches({"PutRequest": {"Item": _restored_row(item)}} for item in items)

    def restore_over_itself(self, item: Item) -> None:
        """Raises Conflict unless the item is there at this very version."""
        request = self._request(Put(item._replace(version=item.version + 1)))
        request["Item"] = _restored_row(item)
        with _translated_errors():
            self._client.put_item(**request)

    def _write_batches(self, requests: Iterator[dict[str, Any]]) -> None:
        while batch := list(islice(requests, _WRITE_BATCH_SIZE)):
            left: Any = {self._name: batch}
            for pause in _WRITE_BATCH_PAUSES:
                time.sleep(pause)
                with _translated_errors():
                    left = self._client.batch_write_item(RequestItems=left).get("UnprocessedItems")
                if not left:
                    break
            else:
                raise Unavailable("UnprocessedItems")

    def _due_in(self, shard: int, now: int) -> Iterator[Mapping[str, Any]]:
        return self._rows(
            self._client.query,
            {
                "IndexName": WAKE_INDEX,
                "KeyConditionExpression": "wake_shard = :shard AND wake_at <= :now",
                "ExpressionAttributeValues": {":shard": _number(shard), ":now": _number(now)},
                "Limit": _BATCH_SIZE,
            },
        )

    def _rows(self, read: Callable[..., Any], request: dict[str, Any]) -> Iterator[Mapping[str, Any]]:
        while True:
            with _translated_errors():
                page = read(TableName=self._name, **request)
            yield from page["Items"]
            if "LastEvaluatedKey" not in page:
                return
            request = {**request, "ExclusiveStartKey": page["LastEvaluatedKey"]}

    def _get_batch(self, keys: Sequence[Key]) -> Iterator[Item]:
        wanted: Any = {self._name: {"Keys": [_key(key) for key in keys], "ConsistentRead": True}}
        for pause in _BATCH_PAUSES:
            time.sleep(pause)
            with _translated_errors():
                page = self._client.batch_get_item(RequestItems=wanted)
            yield from map(item_from, page["Responses"].get(self._name, []))
            if not (wanted := page.get("UnprocessedKeys")):
                return
        raise Unavailable("UnprocessedKeys")

    def _request(self, write: Write) -> dict[str, Any]:
        request: dict[str, Any] = {"TableName": self._name}
        if isinstance(write, Put):
            request["Item"] = row_from(write.item)
            version: int | None = write.over
        else:
            request["Key"] = _key(write.key)
            version = write.version
        if version == 0:
            request["ConditionExpression"] = "attribute_not_exists(pk)"
        elif version is not None:
            request["ConditionExpression"] = "version = :version"
            request["ExpressionAttributeValues"] = {":version": _number(version)}
        return request


def item_from(row: Mapping[str, Any]) -> Item:
    return Item(
        Key(row["pk"]["S"], row["sk"]["S"]),
        version=int(row["version"]["N"]),
        format=int(row["format"]["N"]),
        body=row["body"]["B"],
        wake_at=int(row["wake_at"]["N"]) if "wake_at" in row else None,
        expires_at=int(row["expires_at"]["N"]) if "expires_at" in row else None,
    )


def row_from(item: Item) -> dict[str, Any]:
    row = _key(item.key) | {
        "version": _number(item.version),
        "format": _number(item.format),
        "body": {"B": item.body},
    }
    if item.wake_at is not None:
        row["wake_at"] = _number(item.wake_at)
        row["wake_shard"] = _number(shard_of(item.key))
    if item.expires_at is not None:
        row["expires_at"] = _number(item.expires_at)
    return row


def _restored_row(item: Item) -> dict[str, Any]:
    return row_from(item) | {RESTORED: {"BOOL": True}}


def _key(key: Key) -> dict[str, Any]:
    return {"pk": {"S": key.partition}, "sk": {"S": key.sort}}


def _number(value: int) -> Any:
    return {"N": str(value)}


@contextmanager
def _translated_errors() -> Iterator[None]:
    """A fault in our own requests or set-up passes through: waiting and trying again would not mend it."""
    try:
        yield
    except ClientError as error:
        code = error.response.get("Error", {}).get("Code", "")
        reasons = {reason.get("Code") for reason in error.response.get("CancellationReasons", [])}
        if code in _CONFLICTS or reasons & _CONFLICTS_IN_TRANSACTION:
            raise Conflict from error
        if code in _OUR_FAULTS or "ValidationError" in reasons:
            raise
        raise Unavailable(code) from error
    except ParamValidationError:
        raise
    except BotoCoreError as error:
        raise Unavailable(type(error).__name__) from error
