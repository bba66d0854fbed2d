"""The keys of Web Push: this server's own (VAPID, RFC 8292), and those of a subscriber (RFC 8291)."""

from base64 import urlsafe_b64decode, urlsafe_b64encode

from paizhuo.refusal import Refusal
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.retry import retrying
from paizhuo_api.store.interface import Key

_KEY = Key("server", "push-key")
_KEY_BYTES = 32
_AUTH_BYTES = 16
_POINT_BYTES = 65


class PushKey(Document):
    """Browsers bind their subscriptions to it, so it never changes."""

    private: str
    public: str

    @property
    def key(self) -> Key:
        return _KEY


def push_key(ctx: Context) -> PushKey:
    """It is made on first use, so the operator has nothing to set up."""

    def find_or_make() -> PushKey:
        if found := PushKey.find(ctx, _KEY):
            return found
        made = _new_key()
        ctx.store.write([made.put()])
        return made

    return retrying(ctx, find_or_make)


def check_subscriber_keys(p256dh: str, auth: str) -> None:
    from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey

    try:
        point = from_base64url(p256dh)
        EllipticCurvePublicKey.from_encoded_point(SECP256R1(), point)
        are_valid = (len(point), len(from_base64url(auth))) == (_POINT_BYTES, _AUTH_BYTES)
    except ValueError:
        are_valid = False
    if not are_valid:
        raise Refusal(
            "invalid_push_keys",
            "Send the keys as PushSubscription.toJSON() gives them: in base64url, `p256dh` an uncompressed "
            "P-256 public key and `auth` 16 bytes.",
            "请按 PushSubscription.toJSON() 的格式提供密钥：base64url 编码，`p256dh` 是未压缩的 P-256 公钥，"
            "`auth` 是 16 个字节。",
        )


def from_base64url(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")  # Browsers leave the padding off, and too much is ignored.


def to_base64url(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def _new_key() -> PushKey:
    from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, generate_private_key
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = generate_private_key(SECP256R1())
    return PushKey(
        private=to_base64url(key.private_numbers().private_value.to_bytes(_KEY_BYTES)),
        public=to_base64url(key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)),
    )
