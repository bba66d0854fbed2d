"""Settings in SSM Parameter Store."""

import json
import os
import re
import shlex
from string import Template
from unittest.mock import Mock, patch

import pytest
from botocore.exceptions import MissingDependencyException, NoRegionError

from paizhuo_api import wiring
from paizhuo_api.chat.platforms import configuration
from paizhuo_api.local.cli import main
from tests.chat.platforms.group import MEI, private
from tests.support.template import ROOT, template

PATH = "/paizhuo/chat"


@pytest.fixture
def platform():
    return "telegram"


@pytest.fixture
def ssm(aws, mock, monkeypatch):
    """The client that the adapters use, with a list of its `reads`."""
    client = wiring.aws_client("ssm")
    client.reads = []
    client.meta.events.register(
        "before-call.ssm.GetParametersByPath", lambda model, **_: client.reads.append(model.name)
    )
    monkeypatch.setattr(configuration, "aws_client", lambda _: client)
    monkeypatch.setenv("PAIZHUO_CHAT_SECRETS_PATH", PATH)
    configuration._provider.cache_clear()
    yield client
    configuration._provider.cache_clear()
    client.delete_parameters(Names=[f"{PATH}/{mock.name}/{field}" for field in mock.settings])


def test_one_read_serves_every_request_and_delivery(group, ssm):
    for field, value in group.mock.settings.items():
        ssm.put_parameter(Name=f"{PATH}/telegram/{field}", Value=f"{value}\n", Type="SecureString")
    assert private(group.start("wushik", [MEI]), MEI)
    assert ssm.reads == ["GetParametersByPath"]


def test_an_empty_path_is_off_whatever_the_variables_say_and_is_read_once(ctx, mock, ssm, capsys):
    assert [mock.post(mock.typed(MEI, "help", True)).status for _ in range(2)] == [404, 404]
    assert ssm.reads == ["GetParametersByPath"]
    assert main(["register", "telegram"]) == 1
    assert f"{PATH}/telegram/token is not set" in capsys.readouterr().err


def test_while_ssm_fails_the_platform_is_asked_to_try_again(ctx, mock, ssm, capsys):
    def fail(**_):
        raise OSError("SSM is down")

    ssm.meta.events.register("before-call.ssm.GetParametersByPath", fail)
    assert mock.post(mock.typed(MEI, "help", True)).status == 503
    assert main(["register", "telegram"]) == 1
    assert "Cannot read the settings from SSM: SSM is down" in capsys.readouterr().err


@pytest.fixture
def stack_in_ireland(aws, mock, monkeypatch):
    """Deploys a stack with our parameter and output, in a region that is not the default."""

    def deploy(path):
        given = [{"ParameterKey": "ChatSecretsPath", "ParameterValue": path}]
        body = {
            "Parameters": {"ChatSecretsPath": template()["Parameters"]["ChatSecretsPath"]},
            "Resources": {"Logs": {"Type": "AWS::Logs::LogGroup", "Properties": {"LogGroupName": "logs"}}},
            "Outputs": {name: {"Value": f"https://{name.lower()}.invalid"} for name in template()["Outputs"]},
        }
        stacks.create_stack(StackName="cards", TemplateBody=json.dumps(body), Parameters=given)

    stacks, ssm = (wiring.aws_client(name, region_name="eu-west-1") for name in ("cloudformation", "ssm"))
    for field, value in mock.settings.items():
        ssm.put_parameter(Name=f"/paizhuo/telegram/{field}", Value=value, Type="SecureString", Overwrite=True)
    configuration._provider.cache_clear()
    with patch.dict(os.environ, dict.fromkeys(mock.environment, "")):
        yield deploy
    configuration._provider.cache_clear()
    stacks.delete_stack(StackName="cards")


def test_the_documented_command_finds_a_stack_in_its_region(mock, stack_in_ireland, capsys):
    stack_in_ireland("/paizhuo")
    assert main(["register", "telegram", "--stack", "cards"]) == 1
    assert "cards does not exist" in capsys.readouterr().err
    page = (ROOT / "docs/platforms/telegram.md").read_text(encoding="utf-8")
    [command] = re.findall(r"\.venv/bin/paizhuo (.*)", page)
    arguments = shlex.split(Template(command).substitute(STACK="cards", REGION="eu-west-1"))
    for own_url in [], ["https://cards.invalid"]:
        assert main([*arguments, *own_url]) == 0
    webhooks = [call.body["url"] for call in mock.calls if call.path.endswith("setWebhook")]
    assert webhooks == [f"https://{host}.invalid/v1/chat/telegram" for host in ("url", "cards")]


def test_a_stack_with_chat_off_is_named(stack_in_ireland, capsys):
    stack_in_ireland("")
    os.environ["AWS_REGION"] = "eu-west-1"
    assert main(["register", "telegram", "--stack", "cards"]) == 1
    assert "cards has not been deployed with a ChatSecretsPath" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("error", "advice"), [(NoRegionError(), "--region"), (MissingDependencyException(msg=""), "make install")]
)
def test_what_aws_lacks_comes_with_its_remedy(monkeypatch, capsys, error, advice):
    monkeypatch.setattr("botocore.session.Session.create_client", Mock(side_effect=error))
    assert main(["register", "telegram", "--stack", "cards"]) == 1
    assert advice in capsys.readouterr().err
