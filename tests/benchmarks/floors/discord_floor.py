"""The floor for Discord's first response: Powertools, the settings, the signature and one write."""

import os

import boto3
from aws_lambda_powertools.event_handler import APIGatewayHttpResolver
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

app = APIGatewayHttpResolver()


@app.post("/v1/chat/discord")
def interaction():
    event, path = app.current_event, os.environ["PAIZHUO_CHAT_SECRETS_PATH"]
    found = boto3.client("ssm").get_parameters_by_path(Path=path, Recursive=True, WithDecryption=True)
    [key] = [each["Value"] for each in found["Parameters"] if each["Name"].endswith("/public_key")]
    signed = (event.headers["x-signature-timestamp"] + event.decoded_body).encode()
    signature = bytes.fromhex(event.headers["x-signature-ed25519"])
    Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(signature, signed)
    item = {"pk": {"S": f"floor#{event.json_body['id']}"}, "sk": {"S": "floor"}, "body": {"B": signed}}
    boto3.client("dynamodb").put_item(TableName=os.environ["PAIZHUO_TABLE_NAME"], Item=item)
    return {"type": 5}


def handler(event, context):
    return app.resolve(event, context)
