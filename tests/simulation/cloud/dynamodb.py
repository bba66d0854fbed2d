"""The few calls of boto3's DynamoDB client that the store makes, in memory. moto is too slow for this."""

from collections import defaultdict

from botocore.exceptions import ClientError

from paizhuo_api.store.dynamodb import WAKE_INDEX

LARGEST_BODY = 400_000
LARGEST_BATCH = 100


def client_error(code, reasons=()):
    answer = {"Error": {"Code": code}, "CancellationReasons": [{"Code": reason} for reason in reasons]}
    return ClientError(answer, "DynamoDB")


def key_of(row):
    return row["pk"]["S"], row["sk"]["S"]


class MemoryDynamoDb:
    """`on_change` is given each key that is written. Whoever replaces it must call `index` in time."""

    def __init__(self):
        self.on_change = self.index
        self.wake_index = {}
        self._partitions = defaultdict(dict)

    def row(self, key):
        return self._partitions[key[0]].get(key[1])

    def index(self, key):
        row = self.row(key) or {}
        if "wake_at" in row:
            self.wake_index[key] = {name: row[name] for name in ("pk", "sk", "wake_shard", "wake_at")}
        else:
            self.wake_index.pop(key, None)

    def get_item(self, **request):
        _require(request["ConsistentRead"])
        row = self.row(key_of(request["Key"]))
        return {"Item": row} if row else {}

    def batch_get_item(self, **request):
        ((name, wanted),) = request["RequestItems"].items()
        keys = [key_of(key) for key in wanted["Keys"]]
        _require(wanted["ConsistentRead"] and 0 < len(keys) == len(set(keys)) <= LARGEST_BATCH)
        # DynamoDB promises no order.
        return {"Responses": {name: list(filter(None, map(self.row, keys[::-1])))}}

    def query(self, **request):
        on_index = request.get("IndexName") == WAKE_INDEX
        rows, place = (self._due(request), _wake_order) if on_index else (self._in_partition(request), key_of)
        forward = request.get("ScanIndexForward", True)
        rows.sort(key=place, reverse=not forward)
        if start := request.get("ExclusiveStartKey"):
            rows = [r for r in rows if (place(r) > place(start) if forward else place(r) < place(start))]
        page = rows[: request["Limit"]]
        return {"Items": page} | ({"LastEvaluatedKey": page[-1]} if len(page) == request["Limit"] else {})

    def scan(self, **request):
        _require(request["ConsistentRead"])
        prefix = request["ExpressionAttributeValues"][":prefix"]["S"] if "FilterExpression" in request else ""
        matching = (rows for partition, rows in self._partitions.items() if partition.startswith(prefix))
        return {"Items": [row for rows in matching for row in rows.values()]}

    def put_item(self, **request):
        if not self._holds(request):
            raise client_error("ConditionalCheckFailedException")
        self._apply(request)

    delete_item = put_item

    def transact_write_items(self, **request):
        steps = [(kind, step) for each in request["TransactItems"] for kind, step in each.items()]
        _require(len(steps) == len({_key_in(step) for _, step in steps}) <= LARGEST_BATCH)
        reasons = ["None" if self._holds(step) else "ConditionalCheckFailed" for _, step in steps]
        if set(reasons) != {"None"}:
            raise client_error("TransactionCanceledException", reasons)
        for kind, step in steps:
            if kind != "ConditionCheck":
                self._apply(step)

    def _in_partition(self, request):
        _require(request["ConsistentRead"])
        values = request["ExpressionAttributeValues"]
        conditions = {"pk = :pk": {"S": ""}, "pk = :pk AND begins_with(sk, :prefix)": values.get(":prefix")}
        prefix = conditions[request["KeyConditionExpression"]]["S"]
        return [row for sort, row in self._partitions[values[":pk"]["S"]].items() if sort.startswith(prefix)]

    def _due(self, request):
        _require(request["KeyConditionExpression"] == "wake_shard = :shard AND wake_at <= :now")
        values = request["ExpressionAttributeValues"]
        in_shard = (row for row in self.wake_index.values() if row["wake_shard"] == values[":shard"])
        return [row for row in in_shard if wake_time(row) <= int(values[":now"]["N"])]

    def _holds(self, step):
        _require("Item" not in step or len(step["Item"]["body"]["B"]) <= LARGEST_BODY)
        row, condition = self.row(_key_in(step)), step.get("ConditionExpression")
        if condition == "version = :version":
            return row is not None and row["version"] == step["ExpressionAttributeValues"][":version"]
        _require(condition in (None, "attribute_not_exists(pk)"))
        return condition is None or row is None

    def _apply(self, step):
        partition, sort = key = _key_in(step)
        if "Item" in step:
            self._partitions[partition][sort] = step["Item"]
        else:
            self._partitions[partition].pop(sort, None)
        self.on_change(key)


def wake_time(row):
    return int(row["wake_at"]["N"])


def _wake_order(row):
    return wake_time(row), key_of(row)


def _key_in(step):
    return key_of(step.get("Item") or step["Key"])


def _require(condition):
    """Refuses what DynamoDB would, and also whatever is not imitated here, such as a stale read."""
    if not condition:
        raise client_error("ValidationException")
