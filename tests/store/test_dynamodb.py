import pytest
from botocore.exceptions import ClientError, ReadTimeoutError
from botocore.stub import Stubber

from paizhuo_api import wiring
from paizhuo_api.local.stores import TABLE_SHAPE
from paizhuo_api.store.dynamodb import DynamoDbStore
from paizhuo_api.store.interface import WAKE_SHARDS, Conflict, Put, Unavailable
from tests.store.contract import A, B, StoreContract, item
from tests.support.template import table_shape


class TestDynamoDb(StoreContract):
    pass


@pytest.fixture
def stubbed(aws):
    client = wiring.aws_client("dynamodb")
    with Stubber(client) as stubber:
        yield DynamoDbStore(client, "t"), stubber


def row(key):
    names = {"pk": {"S": key.partition}, "sk": {"S": key.sort}}
    return names | {"version": {"N": "1"}, "format": {"N": "1"}, "body": {"B": b"body"}}


def test_the_local_table_has_the_templates_shape():
    assert {name: table_shape()[name] for name in TABLE_SHAPE} == TABLE_SHAPE


def test_unprocessed_keys_are_asked_for_again(stubbed):
    store, stubber = stubbed
    rest = {"t": {"Keys": [{"pk": {"S": "p"}, "sk": {"S": "b"}}], "ConsistentRead": True}}
    stubber.add_response("batch_get_item", {"Responses": {"t": [row(A)]}, "UnprocessedKeys": rest})
    stubber.add_response("batch_get_item", {"Responses": {"t": [row(B)]}}, {"RequestItems": rest})
    assert store.get_many([A, B]) == [item(A), item(B)]


@pytest.mark.parametrize(
    ("code", "reason", "raised"),
    [
        ("TransactionConflictException", None, Conflict),
        ("TransactionCanceledException", "TransactionConflict", Conflict),
        ("TransactionCanceledException", "ThrottlingError", Unavailable),
        ("ThrottlingException", None, Unavailable),
        ("InternalServerError", None, Unavailable),
        ("TransactionCanceledException", "ValidationError", ClientError),
        ("AccessDeniedException", None, ClientError),
    ],
)
def test_errors_are_sorted_by_what_would_mend_them(stubbed, code, reason, raised):
    store, stubber = stubbed
    reasons = {"CancellationReasons": [{"Code": "None"}, {"Code": reason}]} if reason else None
    stubber.add_client_error("transact_write_items", code, modeled_fields=reasons)
    with pytest.raises(raised):
        store.write([Put(item(A)), Put(item(B))])


def test_a_timeout_means_unavailable(store, dynamodb):
    def time_out(**_):
        raise ReadTimeoutError(endpoint_url="")

    dynamodb.meta.events.register("before-call.dynamodb", time_out)
    with pytest.raises(Unavailable):
        store.get(A)


def test_a_throttled_shard_holds_up_no_other(stubbed):
    store, stubber = stubbed
    stubber.add_client_error("query", "ThrottlingException")
    for _ in range(1, WAKE_SHARDS):
        stubber.add_response("query", {"Items": [row(A) | {"wake_at": {"N": "1"}}]})
    listed = []
    with pytest.raises(Unavailable):
        listed += store.due(1)
    assert listed == [A] * (WAKE_SHARDS - 1)
