"""Ids, invite codes and digests."""

import secrets
from hashlib import sha256
from unicodedata import normalize

LINK_SECRET_BYTES = 16
"""Of a link that signs a player in."""

_CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32, which has no look-alikes.
_CODE_LENGTH = 8
_AS_MEANT = str.maketrans("OIL", "011")


def new_id() -> str:
    return secrets.token_hex(8)


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def code_from(bits: bytes) -> str:
    """A letter for each byte."""
    return "".join(_CODE_LETTERS[byte % len(_CODE_LETTERS)] for byte in bits)


def code_as_meant(typed: str) -> str:
    """An invite code, whatever its case, width, spaces, dashes or look-alike letters."""
    return "".join(filter(str.isalnum, normalize("NFKC", typed))).upper().translate(_AS_MEANT)


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
