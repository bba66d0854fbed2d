"""What every game's options have in common: a revision of the rules, and a form in which they are stored."""

from collections.abc import Mapping
from functools import cache
from typing import Any, ClassVar, Literal, Self, get_args, get_origin

from paizhuo.reading import Input, read
from paizhuo.refusal import Refusal
from paizhuo.stored import Newer, accepted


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

    @classmethod
    def filled(cls, stored: Mapping[str, Any]) -> dict[str, Any]:
        return {**stored, **{key: value for key, value in cls.added.items() if key not in stored}}

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any], revision: int | None = None) -> Self:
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
def _choices(form: type[Options]) -> dict[str, tuple[Any, ...]]:
    kinds = {name: field.annotation for name, field in form.model_fields.items()}
    return {name: get_args(kind) for name, kind in kinds.items() if get_origin(kind) is Literal}
