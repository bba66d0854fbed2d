"""The ready phrases. A message holds a phrase's id, so each reader sees it in their own language."""

from paizhuo.refusal import Refusal
from paizhuo.text import Text

PHRASES = {
    "hello": Text("Hello, everyone", "大家好"),
    "good_luck": Text("Good luck", "祝好运"),
    "well_played": Text("Well played", "打得漂亮"),
    "thanks": Text("Thank you", "谢谢"),
    "sorry": Text("Sorry to keep you waiting", "抱歉，久等了"),
    "back_soon": Text("I’ll be back soon", "我一会儿就回来"),
    "good_game": Text("Good game", "这局打得痛快"),
    "again": Text("Shall we play again?", "再来一桌吗？"),
}
"""None says anything of cards, so none can signal to a partner. An id is stored, and so is never dropped."""


def check_phrase(phrase: str) -> str:
    if phrase not in PHRASES:
        known = ", ".join(PHRASES)
        raise Refusal("unknown_phrase", f"The ready phrases are {known}.", f"快捷短语只有 {known}。")
    return phrase


def phrase_typed_as(text: str) -> str | None:
    """The phrase that a text spells, in either language and whatever its case and punctuation."""
    letters = _letters(text)
    return next((name for name, said in PHRASES.items() if letters in map(_letters, (name, *said))), None)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()
