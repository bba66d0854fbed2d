"""`paizhuo register`: tells a chat platform where this server is, and sets the bot's menu."""

import os
from argparse import Namespace

from botocore.exceptions import BotoCoreError, ClientError

from paizhuo_api.chat.platforms.configuration import Off, configured
from paizhuo_api.chat.platforms.contract import NotSent
from paizhuo_api.local.failure import Failure
from paizhuo_api.local.stacks import describe_stack, explained, use_region
from paizhuo_api.store.interface import Unavailable

_PATH_VARIABLE = "PAIZHUO_CHAT_SECRETS_PATH"


def run(arguments: Namespace) -> int:
    use_region(arguments.region)
    name, path, url = arguments.platform, f"/v1/chat/{arguments.platform}", arguments.url
    try:
        if arguments.stack:
            stacks_url, os.environ[_PATH_VARIABLE] = _url_and_secrets_path(arguments.stack)
            url = url or stacks_url
        platform = configured(name)
    except Off as off:
        raise Failure(f"{off}. See docs/platforms/{name}.md.") from None
    except (Unavailable, BotoCoreError, ClientError) as error:
        source = "CloudFormation or SSM" if arguments.stack else "SSM"
        raise Failure(f"Cannot read the settings from {source}: {explained(error)}") from None
    if url is None:
        print(f"The settings are complete. To register, run: paizhuo register {name} THIS_SERVERS_URL")
        return 0
    if not url.startswith(platform.webhook_schemes):
        raise Failure(f"This server's URL must start with {' or '.join(platform.webhook_schemes)}")
    try:
        for line in platform.register(url.rstrip("/").removesuffix(path) + path):
            print(line)
    except NotSent as failure:
        said = f" ({failure.explanation})" if failure.explanation else ""
        raise Failure(f"Registering failed: {failure}{said}. See docs/platforms/{name}.md.") from None
    return 0


def _url_and_secrets_path(stack_name: str) -> tuple[str, str]:
    outputs, parameters = describe_stack(stack_name)
    if not (outputs.get("Url") and parameters.get("ChatSecretsPath")):
        raise Off(f"The stack {stack_name} has not been deployed with a ChatSecretsPath")
    return outputs["Url"], parameters["ChatSecretsPath"]
