"""Opens the store that an operator's command names, beside the server or the stack that is using it.

A write is told to players as any other is: by the folder's outbox, or by the table's stream.
"""

import os
import sqlite3
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from botocore.exceptions import BotoCoreError, ClientError
from pydantic import ValidationError

from paizhuo_api.local.failure import Failure
from paizhuo_api.local.folder import DEFAULT_FOLDER, SQLITE_FILE, noted_dynamodb, noted_settings
from paizhuo_api.local.serve_settings import settings_from
from paizhuo_api.local.stacks import describe_stack, explained, patient_client, use_region
from paizhuo_api.local.stores import open_dynamodb, open_sqlite
from paizhuo_api.local.watched import Watched
from paizhuo_api.service.context import Context
from paizhuo_api.settings import Settings
from paizhuo_api.store.dynamodb import DynamoDbStore
from paizhuo_api.store.interface import Scannable, Unavailable


class Opened(NamedTuple):
    ctx: Context
    """For the service's use cases. It has no rate limits, and no `public_url` if that is not known."""
    store: Scannable
    where: str


@contextmanager
def opened(arguments: Namespace, *, create: bool = False) -> Iterator[Opened]:
    """Takes the flags of `cli.store_flags`. Whatever the store raises, here or in the block, is a Failure."""
    on_aws = arguments.stack or arguments.dynamodb_table
    if on_aws and arguments.data:
        raise Failure("Name a folder with --data, or a store on AWS, but not both.")
    if arguments.region and not on_aws:
        raise Failure("--region needs --stack or --dynamodb-table.")
    folder = arguments.data or DEFAULT_FOLDER
    where = str(on_aws or arguments.dynamodb or folder)
    try:
        with ExitStack() as held:
            store: Scannable
            if on_aws:
                use_region(arguments.region)
                settings = _settings_on_aws(arguments)
                store = DynamoDbStore(patient_client("dynamodb"), settings.table_name)
            else:
                if not create:
                    _check_folder(arguments, folder)
                settings = settings_from(noted_settings(folder) | dict(os.environ))
                watched: Watched = (
                    open_dynamodb(arguments.dynamodb, settings.table_name, arguments.data, create=create)
                    if arguments.dynamodb
                    else open_sqlite(folder)
                )
                held.callback(watched.close)
                store = watched
            yield Opened(Context(store, settings.model_copy(update={"rate_limits": False})), store, where)
    except BrokenPipeError:
        raise
    except (OSError, sqlite3.Error, Unavailable, BotoCoreError, ClientError) as error:
        raise Failure(f"Cannot use the store in {where}: {explained(error)}") from None


def _check_folder(arguments: Namespace, folder: Path) -> None:
    """A slip in the flags must not pass for an empty store, or for the one that a server has left behind."""
    if arguments.dynamodb:
        is_there = not arguments.data or folder.is_dir()
    elif url := noted_dynamodb(folder):
        raise Failure(f"The server in {folder} keeps its tables in a DynamoDB. Add --dynamodb {url}")
    else:
        is_there = (folder / SQLITE_FILE).exists()
    if not is_there:
        raise Failure(f"No server keeps its tables in {folder}. Name its folder with --data.")


def _settings_on_aws(arguments: Namespace) -> Settings:
    if not arguments.stack:
        return Settings(table_name=arguments.dynamodb_table)
    outputs, parameters = describe_stack(arguments.stack)
    try:
        return Settings.model_validate(
            {
                "table_name": outputs["TableName"],
                "public_url": parameters.get("PublicUrl") or outputs["Url"],
                "retention_days": parameters["RetentionDays"],
            }
        )
    except (KeyError, ValidationError):
        raise Failure(f"The stack {arguments.stack} is not Paizhuo's, or is not ready yet.") from None
