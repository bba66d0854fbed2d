"""`paizhuo restore`: makes a store hold what a backup does, and tells no player of it."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path

from paizhuo_api.local.backup import NOT_OF_ONE_MOMENT
from paizhuo_api.local.backup_file import checked, items_in
from paizhuo_api.local.failure import Failure
from paizhuo_api.local.folder import DEFAULT_FOLDER, Folder
from paizhuo_api.local.operating import opened
from paizhuo_api.local.refilling import LARGEST_ITEM, refill
from paizhuo_api.local.watched import WatchedDynamoDb, WatchedSqlite
from paizhuo_api.store.dynamodb import DynamoDbStore


def run(arguments: Namespace) -> int:
    path: Path = arguments.file
    head, tail, largest = checked(path)
    is_on_aws = arguments.stack or arguments.dynamodb_table
    if (is_on_aws or arguments.dynamodb) and largest > LARGEST_ITEM:
        raise Failure(f"{path} has an item of {largest:,} bytes, which is more than DynamoDB takes.")
    data = None if is_on_aws else arguments.data or (None if arguments.dynamodb else DEFAULT_FOLDER)
    with (
        opened(arguments, create=True) as (_, store, where),
        Folder(data) if data else nullcontext() as folder,
    ):
        if not arguments.force and next(store.scan(), None):
            raise Failure(f"{where} is not empty. To replace all that it holds, back it up and add --force.")
        if isinstance(store, WatchedSqlite):
            store.replace_all(items_in(path))
        else:
            assert isinstance(store, DynamoDbStore)
            if isinstance(store, WatchedDynamoDb):
                store.outbox.empty()
            with _said_to_be_unfinished():
                refill(store, partial(items_in, path))
        if folder:
            folder.note_dynamodb(arguments.dynamodb)
    print(f"Restored {tail.items:,} items to {where}, as they were at {head.taken_at}.")
    if not tail.consistent:
        print(NOT_OF_ONE_MOMENT, file=sys.stderr)
    return 0


@contextmanager
def _said_to_be_unfinished() -> Iterator[None]:
    try:
        yield
    except BaseException:
        print("The restore is unfinished. Run it again with --force.", file=sys.stderr)
        raise
