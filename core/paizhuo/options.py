"""What every game's options have in common: a revision of the rules, a stored form, and words for players."""

from collections.abc import Callable, Collection, Mapping
from functools import cache, lru_cache
from typing import Any, ClassVar, Literal, NamedTuple, Self, cast, get_args, get_origin

from pydantic_core import from_json, to_json
from typing_extensions import TypedDict

from paizhuo.reading import Input, read
from paizhuo.refusal import Refusal
from paizhuo.stored import Newer, accepted
from paizhuo.text import Names, Text


class Preset(NamedTuple):
    """A named set of options to start a table from. A game's first is its default."""

    id: str
    name: Text
    about: Text
    options: Mapping[str, Any]
    adjustable: tuple[str, ...] = ()
    """Options that a form shows beside it, since most who choose it must set them."""


class HouseRule(TypedDict):
    """An option that is not at its default, named as players say it. `GET /v1/games` describes the option."""

    option: str
    name: Names


class Options(Input):
    added: ClassVar[Mapping[str, Any]] = {}
    """Each option that the game gained after its first release, with the value that plays as before.

    An option at that value is not stored, so older tables mean it and older releases never meet it.
    These values are frozen, whatever default new tables get.
    """

    former_ranges: ClassVar[Mapping[str, range]] = {}
    """For each number whose bounds have been narrowed, all that any release accepted, for its records."""

    _revision: int | None = None

    def predates(self, revision: int) -> bool:
        """Whether the deal began under rules from before a revision. Ask it in one named policy."""
        return self._revision is not None and self._revision < revision

    def stored(self) -> dict[str, Any]:
        chosen = self.model_dump(mode="json")
        return {
            key: value for key, value in chosen.items() if key not in self.added or value != self.added[key]
        }

    def house_rules(self, but: Collection[str] = ()) -> list[HouseRule]:
        """A default may follow from other options, so the three decks of six players are no house rule."""
        values = self.__dict__
        return [
            {"option": name, "name": self.saying(name).sent()}
            for name, default, default_for in _defaults(type(self))
            if values[name] != (default_for(values) if default_for else default) and name not in but
        ]

    def saying(self, name: str) -> Text:
        """An option at its value, as players say it: 不许甩牌."""
        value = getattr(self, name)
        return _saying(type(self), name, tuple(value) if isinstance(value, list) else value)

    @classmethod
    def explanation(cls, name: str) -> Text:
        field = cls.model_fields[name]
        return Text(field.description or "", _keywords(cls, name)["x-description-zh"])

    @classmethod
    def filled(cls, stored: Mapping[str, Any]) -> dict[str, Any]:
        return {**stored, **{key: value for key, value in cls.added.items() if key not in stored}}

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any], revision: int | None = None) -> Self:
        """Most tables have the same few sets of options, so each is built, and its rules derived, once."""
        return cast(Self, cls._from_json(to_json(stored), revision))

    @classmethod
    @lru_cache(maxsize=256)
    def _from_json(cls, written: bytes, revision: int | None) -> "Options":
        stored = from_json(written)
        if any(key in stored and stored[key] not in known for key, known in _choices(cls).items()):
            raise Newer
        options = accepted(cls, cls.filled(stored))
        options._revision = revision
        return options

    @classmethod
    def over(cls, usual: Mapping[str, Any], chosen: Mapping[str, Any]) -> dict[str, Any]:
        """The chosen options, with as many of the usual ones as they leave room for."""
        if cls._allows({**usual, **chosen}):
            return {**usual, **chosen}
        both = dict(chosen)
        for key in cls.model_fields:  # One that decides others comes before them.
            if key in usual and cls._allows({key: usual[key], **both}):
                both.setdefault(key, usual[key])
        return both

    @classmethod
    def _allows(cls, given: Mapping[str, Any]) -> bool:
        try:
            read(cls, given)
        except Refusal:
            return False
        return True

    @classmethod
    def once_accepted(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """Checks a record's options, which come from outside but may be any release's."""
        former = {
            key: value
            for key, value in given.items()
            if type(value) is int and value in cls.former_ranges.get(key, ())
        }
        present = {key: value for key, value in cls.filled(given).items() if key not in former}
        return read(cls, present, "options").stored() | former


@cache
def _defaults(form: type[Options]) -> list[tuple[str, Any, Callable[[dict[str, Any]], Any] | None]]:
    return [
        (name, field.default, cast(Any, field.default_factory)) for name, field in form.model_fields.items()
    ]


def _keywords(form: type[Options], name: str) -> dict[str, Any]:
    return cast(dict[str, Any], form.model_fields[name].json_schema_extra or {})


@lru_cache(maxsize=256, typed=True)
def _saying(form: type[Options], name: str, value: Any) -> Text:
    keywords, title = _keywords(form, name), form.model_fields[name].title or name
    sayings, label = keywords.get("x-sayings", {}), _label(keywords, value)
    if saying := sayings.get(str(value).lower() if isinstance(value, bool) else str(value), sayings.get("*")):
        return Text(saying["en"].format(label.en), saying["zh"].format(label.zh))
    title_zh = keywords.get("x-title-zh", title)
    if value is True:
        return Text(title, title_zh)
    return Text(f"{title}: {label.en}", f"{title_zh}：{label.zh}")


def _label(keywords: Mapping[str, Any], value: Any) -> Text:
    if isinstance(value, bool):
        return Text("Yes", "是") if value else Text("No", "否")
    if isinstance(value, tuple):
        labels = [_label(keywords, each) for each in value] or [Text("None", "无")]
        return Text(", ".join(each.en for each in labels), "、".join(each.zh for each in labels))
    return Text(**keywords.get("x-labels", {}).get(str(value), {"en": str(value), "zh": str(value)}))


@cache
def _choices(form: type[Options]) -> dict[str, tuple[Any, ...]]:
    kinds = {name: field.annotation for name, field in form.model_fields.items()}
    return {name: get_args(kind) for name, kind in kinds.items() if get_origin(kind) is Literal}
