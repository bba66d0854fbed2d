"""Words for players, which always come in both languages."""

from typing import Literal, NamedTuple

from typing_extensions import TypedDict

Lang = Literal["en", "zh"]


class Names(TypedDict):
    en: str
    zh: str


class Text(NamedTuple):
    en: str
    zh: str

    def say(self, lang: Lang) -> str:
        return self.zh if lang == "zh" else self.en

    def sent(self) -> Names:
        return {"en": self.en, "zh": self.zh}
