from unittest.mock import Mock

import pytest
from botocore.exceptions import ClientError, ReadTimeoutError

from paizhuo_api import telemetry
from paizhuo_api.store.dynamodb import DynamoDbStore
from paizhuo_api.store.interface import Delete, Key

HAND = "SA SA HK"


def refusal(code, *reasons):
    cancelled = [{"Code": reason, "Message": HAND} for reason in reasons]
    return ClientError({"Error": {"Code": code, "Message": HAND}, "CancellationReasons": cancelled}, "Write")


@pytest.mark.parametrize(
    ("error", "logged_as", "codes"),
    [
        (refusal("AccessDeniedException"), "ClientError", ["AccessDeniedException"]),
        (refusal("ValidationException"), "ClientError", ["ValidationException"]),
        (refusal("ThrottlingException"), "Unavailable", ["ThrottlingException"]),
        (refusal("ConditionalCheckFailedException"), "Conflict", ["ConditionalCheckFailedException"]),
        (
            refusal("TransactionCanceledException", "None", "ThrottlingError"),
            "Unavailable",
            ["TransactionCanceledException", "ThrottlingError"],
        ),
        (ReadTimeoutError(endpoint_url=HAND), "Unavailable", ["ReadTimeoutError"]),
        (KeyError(HAND), "KeyError", []),
    ],
)
def test_a_fault_is_logged_with_its_codes_and_without_its_message(monkeypatch, error, logged_as, codes):
    logged = []
    monkeypatch.setattr(telemetry.logger, "error", lambda _, extra: logged.append(extra))
    store = DynamoDbStore(Mock(**{"delete_item.side_effect": error}), "paizhuo")
    try:
        store.write([Delete(Key("p", "s"))])
    except Exception as raised:
        telemetry.log_fault(raised)
    telemetry.flush_metrics()
    assert [(each["error"], each["codes"]) for each in logged] == [(logged_as, codes)]
    assert HAND not in str(logged)
