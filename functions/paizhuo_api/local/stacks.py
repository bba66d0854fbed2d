"""Reaching a stack on AWS from the operator's machine, with the operator's own credentials."""

import os
from typing import Any, NamedTuple

import boto3
from botocore.config import Config
from botocore.exceptions import MissingDependencyException, NoRegionError

_ADVICE: dict[type[Exception], str] = {
    NoRegionError: "Name the stack's region with --region.",
    MissingDependencyException: "Credentials from `aws login` need botocore[crt], which `make install` adds.",
}


class Stack(NamedTuple):
    outputs: dict[str, str]
    parameters: dict[str, str]


def use_region(region: str | None) -> None:
    os.environ.setdefault("AWS_EC2_METADATA_DISABLED", "true")
    if region := region or os.environ.get("AWS_REGION"):
        os.environ["AWS_DEFAULT_REGION"] = region  # Unlike the AWS CLI, boto3 reads only this one.


def patient_client(service: Any) -> Any:
    """Unlike a function's, it may be far from AWS, and be throttled in the middle of a whole table."""
    config = Config(connect_timeout=10, read_timeout=60, retries={"mode": "standard", "max_attempts": 8})
    return boto3.client(service, config=config)


def describe_stack(name: str) -> Stack:
    [stack] = patient_client("cloudformation").describe_stacks(StackName=name)["Stacks"]
    return Stack(
        {each["OutputKey"]: each["OutputValue"] for each in stack.get("Outputs", [])},
        {each["ParameterKey"]: each["ParameterValue"] for each in stack.get("Parameters", [])},
    )


def explained(error: Exception) -> str:
    return _ADVICE.get(type(error)) or str(error.__cause__ or error)
