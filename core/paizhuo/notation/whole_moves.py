"""Reads a text that is known to be a move. Telling moves from talk is the chat layer's work."""

from typing import Any

from paizhuo.game import Json, Sight
from paizhuo.notation.contract import AnyNotation
from paizhuo.notation.spelling import quoted, tidy
from paizhuo.refusal import Refusal


def read_whole_move(notation: AnyNotation, typed: str, sight: Sight[Any, Any, Any]) -> Json:
    """Cards or tiles with no verb answer the open decision."""
    text, kind = tidy(typed), sight.decision["kind"]
    verbs = sorted((verb for verb in notation.verbs if text.lower().startswith(verb)), key=len, reverse=True)
    readings = [(verb, text[len(verb) :]) for verb in verbs]
    for verb, rest in (*readings, (kind if kind in notation.verbs else "play", text)):
        if text and notation.is_move(verb, rest):
            action: Json = notation.read_move(verb, rest, sight)
            return action
    (en, zh), said = notation.moves_help, quoted(typed)
    raise Refusal("unreadable_move", f"{said!r} is not a move.\n{en}", f"没看懂 {said!r}。\n{zh}")
