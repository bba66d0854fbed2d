"""The entry point of the Lambda that lets a WebSocket open. Nothing that a socket sends reaches any code."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from paizhuo_api import wiring
from paizhuo_api.api.problems import problem_response
from paizhuo_api.service.live.connections import connect
from paizhuo_api.telemetry import flush_metrics


def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    ctx, query = wiring.context(), event.get("queryStringParameters") or {}
    try:
        connect(ctx, query.get("ticket", ""), event["requestContext"]["connectionId"])
    except Exception as error:
        refusal = problem_response(error, "en")
        return {"statusCode": refusal.status_code, "headers": refusal.headers, "body": refusal.body}
    finally:
        flush_metrics()
    return {"statusCode": 200}
