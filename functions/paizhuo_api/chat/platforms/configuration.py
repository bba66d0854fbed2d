"""The platforms and their settings, which come from SSM Parameter Store on AWS and variables on a laptop."""

import os
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from pydantic import ValidationError

from paizhuo_api.chat.platforms.contract import Platform
from paizhuo_api.service.ids import digest
from paizhuo_api.store.interface import Unavailable
from paizhuo_api.wiring import aws_client

if TYPE_CHECKING:
    from aws_lambda_powertools.utilities.parameters import SSMProvider

APP_IDS = {name: digest(f"platform {name}")[:16] for name in ("telegram", "discord", "qq")}
"""Each platform is an app, with no key until the operator gives it one. Players' ids derive from these."""
CACHE_SECONDS = 300


class Off(Exception):
    """It names the settings that are missing or malformed, and never their values."""


def configured(name: str) -> Platform:
    adapter: type[Platform] = import_module(f"paizhuo_api.chat.platforms.{name}.adapter").ADAPTER
    if path := os.environ.get("PAIZHUO_CHAT_SECRETS_PATH", "").rstrip("/"):
        places = {field: f"{path}/{name}/{field}" for field in adapter.model_fields}
        values = _parameters(path)
    else:
        places = {field: f"PAIZHUO_{name}_{field}".upper() for field in adapter.model_fields}
        values = os.environ
    try:
        return adapter(**{field: values[place] for field, place in places.items() if values.get(place)})
    except ValidationError as error:
        faults = [
            f"{places[str(fault['loc'][0])]} is {'not set' if fault['type'] == 'missing' else 'malformed'}"
            for fault in error.errors()
        ]
    raise Off("; ".join(faults))


def _parameters(path: str) -> Mapping[str, str]:
    """Even a path with nothing under it is cached, so strangers' requests cannot multiply the calls."""
    from aws_lambda_powertools.utilities.parameters import GetParameterError

    try:
        found = _provider().get_multiple(path, max_age=CACHE_SECONDS, decrypt=True, recursive=True)
    except GetParameterError as error:
        raise Unavailable(f"cannot read the parameters under {path}") from error
    return {f"{path}/{name}": str(value) for name, value in found.items()}


@cache
def _provider() -> "SSMProvider":
    from aws_lambda_powertools.utilities.parameters import SSMProvider

    return SSMProvider(boto3_client=aws_client("ssm"))
