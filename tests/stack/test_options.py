"""The stack's optional parts: a domain of the operator's own, and a budget."""

import re

import pytest
from samtranslator.yaml_helper import yaml_parse

from paizhuo_api import wiring
from paizhuo_api.settings import Settings
from tests.stack.cloudformation import arn, deployed, of_type
from tests.support.template import ROOT, template

DOMAIN = {"DomainName": "play.example.com", "CertificateArn": arn("acm", "certificate/1")}


def variables_of(resources, function):
    return resources[function]["Properties"]["Environment"]["Variables"]


def test_by_default_there_is_neither():
    resources = deployed()
    kinds = "ApiGatewayV2::DomainName", "Route53::RecordSetGroup", "CloudFormation::Stack"
    assert [name for kind in kinds for name in of_type(resources, kind)] == []
    assert Settings.from_environment(variables_of(resources, "ApiFunction")).public_url == ""


def test_a_domain_maps_both_apis_and_records_are_made_only_in_a_given_zone():
    resources = deployed(**DOMAIN)
    names = {key: each["DomainName"] for key, each in of_type(resources, "ApiGatewayV2::DomainName").items()}
    stages = of_type(resources, "ApiGatewayV2::Stage")
    assert {
        names[each["DomainName"]]: (each["ApiId"], stages[each["Stage"]]["ApiId"])
        for each in of_type(resources, "ApiGatewayV2::ApiMapping").values()
    } == {"play.example.com": ("HttpApi", "HttpApi"), "live.play.example.com": ("SocketApi", "SocketApi")}
    assert "DomainRecords" not in resources
    records = deployed(**DOMAIN, HostedZoneId="Z1")["DomainRecords"]["Properties"]["RecordSets"]
    assert {each["Name"]: each["AliasTarget"]["DNSName"] for each in records} == {key: key for key in names}


def test_players_are_given_the_domain_while_signals_go_straight_to_the_gateway(
    ctx, configure, api, monkeypatch
):
    resources = deployed("cn-north-1", **DOMAIN)
    settings = Settings.from_environment(variables_of(resources, "ApiFunction"))
    configure(public_url=settings.public_url, live_url=settings.live_url)
    assert settings.public_url == variables_of(resources, "QueueFunction")["PAIZHUO_PUSH_CONTACT"]
    assert settings.public_url == "https://play.example.com"
    assert "wss://live.play.example.com/;" in api.request("GET", "/").headers["Content-Security-Policy"]

    for name, value in variables_of(resources, "StreamFunction").items():
        monkeypatch.setenv(name, value)
    wiring.install(None)
    gateway = wiring.context().sockets._client.meta.endpoint_url
    assert gateway == "https://SocketApi.execute-api.cn-north-1.amazonaws.com.cn/live"


def test_a_public_url_is_kept_beside_a_domain():
    resources = deployed(**DOMAIN, PublicUrl="https://cdn.example.com")
    assert variables_of(resources, "ApiFunction")["PAIZHUO_PUBLIC_URL"] == "https://cdn.example.com"


@pytest.mark.parametrize(
    "name", ["https://a.example.com", "A.example.com", "example", "a.example.com/", "-a.cn"]
)
def test_what_is_not_a_domain_is_refused(name):
    pattern = template()["Parameters"]["DomainName"]["AllowedPattern"]
    assert re.fullmatch(pattern, "xn--fiq.example.cn") and not re.fullmatch(pattern, name)


def test_the_budget_is_given_all_its_parameters_and_only_its_own_template_names_one():
    nested = deployed(MonthlyBudget="20", AlarmEmail="me@example.com")["Budget"]["Properties"]
    budget = yaml_parse((ROOT / nested["TemplateURL"]).read_text(encoding="utf-8"))
    assert nested["Parameters"] == {"Amount": "20", "AlarmEmail": "me@example.com", "AlarmTopicArn": ""}
    assert budget["Parameters"].keys() == nested["Parameters"].keys()
    assert of_type(budget["Resources"], "Budgets::Budget")
    assert not of_type(template()["Resources"], "Budgets::Budget")


@pytest.fixture
def store(sqlite_store):
    return sqlite_store
