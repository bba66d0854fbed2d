"""`paizhuo register`: tells a chat platform where this server is, and sets the bot's menu."""

import os
import sys
from argparse import Namespace

from botocore.exceptions import BotoCoreError, ClientError, MissingDependencyException, NoRegionError

from paizhuo_api.chat.platforms.configuration import Off, configured
from paizhuo_api.chat.platforms.contract import NotSent
from paizhuo_api.store.interface import Unavailable
from paizhuo_api.wiring import aws_client

_PATH_VARIABLE = "PAIZHUO_CHAT_SECRETS_PATH"
_ADVICE = {
    NoRegionError: "Name the stack's region with --region.",
    MissingDependencyException: "Credentials from `aws login` need botocore[crt], which `make install` adds.",
}


def run(arguments: Namespace) -> int:
    os.environ.setdefault("AWS_EC2_METADATA_DISABLED", "true")
    if region := arguments.region or os.environ.get("AWS_REGION"):
        os.environ["AWS_DEFAULT_REGION"] = region  # Unlike the AWS CLI, boto3 reads only this one.
    name, path, url = arguments.platform, f"/v1/chat/{arguments.platform}", arguments.url
    try:
        if arguments.stack:
            stacks_url, os.environ[_PATH_VARIABLE] = _url_and_secrets_path(arguments.stack)
            url = url or stacks_url
        platform = configured(name)
    except Off as off:
        return _fail(f"{off}. See docs/platforms/{name}.md.")
    except (Unavailable, BotoCoreError, ClientError) as error:
        source = "CloudFormation or SSM" if arguments.stack else "SSM"
        why = _ADVICE.get(type(error)) or error.__cause__ or error
        return _fail(f"Cannot read the settings from {source}: {why}")
    if url is None:
        print(f"The settings are complete. To register, run: paizhuo register {name} THIS_SERVERS_URL")
        return 0
    if not url.startswith(platform.webhook_schemes):
        return _fail(f"This server's URL must start with {' or '.join(platform.webhook_schemes)}")
    try:
        for line in platform.register(url.rstrip("/").removesuffix(path) + path):
            print(line)
    except NotSent as failure:
        said = f" ({failure.explanation})" if failure.explanation else ""
        return _fail(f"Registering failed: {failure}{said}. See docs/platforms/{name}.md.")
    return 0


def _url_and_secrets_path(stack_name: str) -> tuple[str, str]:
    [stack] = aws_client("cloudformation").describe_stacks(StackName=stack_name)["Stacks"]
    outputs = {each["OutputKey"]: each["OutputValue"] for each in stack.get("Outputs", [])}
    parameters = {each["ParameterKey"]: each["ParameterValue"] for each in stack.get("Parameters", [])}
    if not (outputs.get("Url") and parameters.get("ChatSecretsPath")):
        raise Off(f"The stack {stack_name} has not been deployed with a ChatSecretsPath")
    return outputs["Url"], parameters["ChatSecretsPath"]


def _fail(why: str) -> int:
    print(why, file=sys.stderr)
    return 1
