"""Opens a store on this machine, or a stand-in for DynamoDB."""

from pathlib import Path
from typing import Any

from paizhuo_api.local.failure import Failure
from paizhuo_api.local.folder import OUTBOX_FILE, SQLITE_FILE, private_file
from paizhuo_api.local.watched import WatchedDynamoDb, WatchedSqlite
from paizhuo_api.wiring import aws_client


def _keys(partition: str, sort: str) -> list[dict[str, str]]:
    return [{"AttributeName": partition, "KeyType": "HASH"}, {"AttributeName": sort, "KeyType": "RANGE"}]


# An installed package has no template.yaml to read this from. A test keeps the two alike.
TABLE_SHAPE: dict[str, Any] = {
    "BillingMode": "PAY_PER_REQUEST",
    "AttributeDefinitions": [
        {"AttributeName": name, "AttributeType": kind}
        for name, kind in {"pk": "S", "sk": "S", "wake_shard": "N", "wake_at": "N"}.items()
    ],
    "KeySchema": _keys("pk", "sk"),
    "GlobalSecondaryIndexes": [
        {
            "IndexName": "wake",
            "KeySchema": _keys("wake_shard", "wake_at"),
            "Projection": {"ProjectionType": "KEYS_ONLY"},
        }
    ],
}


def open_sqlite(folder: Path) -> WatchedSqlite:
    return WatchedSqlite(private_file(folder, SQLITE_FILE))


def open_dynamodb(url: str, table_name: str, folder: Path | None, *, create: bool = True) -> WatchedDynamoDb:
    """The URL is a stand-in's, so no real credentials are sought or sent.

    Without a folder, the outbox is in memory.
    """
    try:
        client = aws_client(
            "dynamodb",
            endpoint_url=url,
            region_name="us-east-1",
            aws_access_key_id="local",
            aws_secret_access_key="local",
        )
        tables = client.list_tables()["TableNames"]
    except ValueError:
        raise Failure(f"--dynamodb takes a URL such as http://127.0.0.1:8001, not {url!r}.") from None
    if table_name not in tables:
        if not create:
            raise Failure(f"{url} has no table named {table_name}, so no server keeps its tables there.")
        client.create_table(TableName=table_name, **TABLE_SHAPE)
        client.get_waiter("table_exists").wait(TableName=table_name, WaiterConfig={"Delay": 1})
    return WatchedDynamoDb(client, table_name, private_file(folder, OUTBOX_FILE) if folder else ":memory:")
