"""template.yaml as CloudFormation would see it: put through SAM's transform, with every function resolved."""

import re
from copy import deepcopy
from functools import cache

from boto3 import Session
from samtranslator.parser.parser import Parser
from samtranslator.translator.translator import Translator

from tests.support.template import TABLE_NAME, template

ACCOUNT = "123456789012"  # moto's
REGION = "us-east-1"

_NO_VALUE = object()


def arn(service, name, region=REGION):
    return f"arn:{_partition(region)}:{service}:{region}:{ACCOUNT}:{name}"


def deployed(region=REGION, **overrides):
    """The resources that a stack with these parameters would have, by logical id."""
    parameters = {name: str(each["Default"]) for name, each in template()["Parameters"].items()}
    assert overrides.keys() <= parameters.keys()
    resolver = _Resolver(region, parameters | overrides)
    return {
        name: resolver.resolve(resource)
        for name, resource in _transformed(region)["Resources"].items()
        if "Condition" not in resource or resolver.holds(resource["Condition"])
    }


def of_type(resources, kind):
    return {name: each["Properties"] for name, each in resources.items() if each["Type"] == f"AWS::{kind}"}


def listed(value):
    return value if isinstance(value, list) else [value]


def grants(resources, function):
    """Each (action, resource) that a function's own policies allow."""
    role = of_type(resources, "IAM::Role")[f"{function}Role"]
    return {
        (action, resource)
        for policy in role["Policies"]
        for statement in policy["PolicyDocument"]["Statement"]
        for action in listed(statement["Action"])
        for resource in listed(statement["Resource"])
        if statement["Effect"] == "Allow"
    }


def _partition(region):
    return "aws-cn" if region.startswith("cn-") else "aws"


@cache
def _transformed(region):
    packaged = deepcopy(template())
    packaged["Globals"]["Function"]["CodeUri"] = "s3://bucket/code"
    for layer in of_type(packaged["Resources"], "Serverless::LayerVersion").values():
        layer["ContentUri"] = "s3://bucket/layer"
    # Given no defaults, SAM leaves the parameters for us to resolve.
    for parameter in packaged["Parameters"].values():
        del parameter["Default"]
    return Translator({}, Parser(), boto_session=Session(region_name=region)).translate(packaged, {})


class _Resolver:
    def __init__(self, region, parameters):
        self._region, self._template = region, _transformed(region)
        self._values = parameters | {
            "AWS::AccountId": ACCOUNT,
            "AWS::NoValue": _NO_VALUE,
            "AWS::Partition": _partition(region),
            "AWS::Region": region,
            "AWS::StackName": "paizhuo",
            "AWS::URLSuffix": "amazonaws.com.cn" if region.startswith("cn-") else "amazonaws.com",
        }

    def holds(self, condition):
        return self.resolve(self._template["Conditions"][condition])

    def resolve(self, node):
        if isinstance(node, list):
            return [each for each in map(self.resolve, node) if each is not _NO_VALUE]
        if not isinstance(node, dict):
            return node
        if len(node) == 1 and re.fullmatch("Ref|Condition|Fn::.*", name := next(iter(node))):
            return self._call(name.removeprefix("Fn::"), node[name])
        resolved = {name: self.resolve(value) for name, value in node.items()}
        return {name: value for name, value in resolved.items() if value is not _NO_VALUE}

    def _call(self, function, argument):
        match function, argument:
            case "Ref", name:
                return self._value(name)
            case "GetAtt", parts:
                return self._value(".".join(parts))
            case "Condition", name:
                return self.holds(name)
            case "If", [condition, yes, no]:
                return self.resolve(yes if self.holds(condition) else no)
            case "Sub", _:
                text, given = (argument, {}) if isinstance(argument, str) else self.resolve(argument)
                return re.sub(r"\$\{(.+?)\}", lambda at: given.get(at[1]) or self._value(at[1]), text)
        operations = {
            "Equals": lambda one, other: one == other,
            "Not": lambda truth: not truth,
            "And": lambda *truths: all(truths),
            "Or": lambda *truths: any(truths),
            "Split": lambda comma, text: text.split(comma),
        }
        return operations[function](*self.resolve(argument))

    def _value(self, name):
        """A resource is named by its logical id, but for the table."""
        if name in self._values:
            return self._values[name]
        logical_id, _, attribute = name.partition(".")
        resource = self._template["Resources"][logical_id]
        assert "Condition" not in resource or self.holds(resource["Condition"]), f"{name} is not made"
        table_arn = arn("dynamodb", f"table/{TABLE_NAME}", self._region)
        return {
            ("AWS::DynamoDB::Table", ""): TABLE_NAME,
            ("AWS::DynamoDB::Table", "Arn"): table_arn,
            ("AWS::DynamoDB::Table", "StreamArn"): f"{table_arn}/stream/latest",
            ("AWS::SQS::Queue", ""): f"http://127.0.0.1/{ACCOUNT}/{logical_id}",
            ("AWS::SQS::Queue", "Arn"): arn("sqs", logical_id, self._region),
        }.get((resource["Type"], attribute), logical_id)
