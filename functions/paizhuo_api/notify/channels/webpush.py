"""Web Push (RFC 8030), encrypted for the subscriber (RFC 8291) and signed with our key (RFC 8292)."""

from functools import lru_cache
from http import HTTPStatus

from pydantic_core import to_json

from paizhuo.times import HOUR
from paizhuo_api.notify.channels.alerts import alert_for
from paizhuo_api.notify.channels.contract import Parcel
from paizhuo_api.notify.channels.posting import post, url_to_post
from paizhuo_api.service.context import Context
from paizhuo_api.service.notices.notice_settings import notice_settings
from paizhuo_api.service.notices.push_keys import from_base64url, push_key, to_base64url

TOKEN_PERIOD = 6 * HOUR
"""A push service is sent one token for this long, which is good for as long again. Apple asks for an hour."""


def send(ctx: Context, parcel: Parcel) -> None:
    url, alert = url_to_post(ctx, parcel.subscription.address), alert_for(parcel, ctx.now())
    headers = {
        "Authorization": _authorization(ctx, url.origin),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(alert.seconds_to_live),
        "Topic": alert.collapse_id,
        "Urgency": "high" if "decision" in parcel.payload else "normal",
    }
    plain = to_json({**parcel.payload, "title": alert.title, "body": alert.body})
    post(ctx, url, headers, _encrypted(plain, parcel), gone=(HTTPStatus.NOT_FOUND, HTTPStatus.GONE))


def _authorization(ctx: Context, origin: str) -> str:
    key, expiry = push_key(ctx), (ctx.now() // TOKEN_PERIOD + 2) * TOKEN_PERIOD
    return f"vapid t={_token(key.private, origin, expiry, notice_settings().push_contact)},k={key.public}"


@lru_cache(maxsize=64)
def _token(private_key: str, origin: str, expiry: int, contact: str) -> str:
    """An ES256 JWT. It is signed as in RFC 6979, so every instance makes the very same one."""
    # Imported here, so that a server that sends only webhooks never loads cryptography.
    from cryptography.hazmat.primitives.asymmetric.ec import ECDSA, SECP256R1, derive_private_key
    from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature
    from cryptography.hazmat.primitives.hashes import SHA256

    parts = {"typ": "JWT", "alg": "ES256"}, {"aud": origin, "exp": expiry, "sub": contact}
    signed = ".".join(to_base64url(to_json(part)) for part in parts)
    key = derive_private_key(int.from_bytes(from_base64url(private_key)), SECP256R1())
    pair = decode_dss_signature(key.sign(signed.encode(), ECDSA(SHA256(), deterministic_signing=True)))
    return f"{signed}.{to_base64url(b''.join(number.to_bytes(32) for number in pair))}"


def _encrypted(plain: bytes, parcel: Parcel) -> bytes:
    from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, generate_private_key
    from http_ece import encrypt

    keys = parcel.subscription.details
    encrypted: bytes = encrypt(
        plain,
        private_key=generate_private_key(SECP256R1()),
        dh=from_base64url(keys["p256dh"]),
        auth_secret=from_base64url(keys["auth"]),
    )
    return encrypted
