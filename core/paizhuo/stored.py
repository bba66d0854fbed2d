"""Reading what another release stored: an earlier one's is upgraded, and a later one's is left alone."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError, WrapValidator

from paizhuo.reading import Input

ModelT = TypeVar("ModelT", bound=BaseModel)
Upgrades = Mapping[int, Callable[[dict[str, Any]], None]]
"""By format, what changes an item's JSON into that of the next. A format that only adds fields needs none."""

_SIGNS_OF_A_LATER_RELEASE = {"extra_forbidden", "unexpected_positional_argument", "too_long", "literal_error"}


class Newer(Exception):
    """It holds a format, game, rule, option, order or field that this release does not know."""


class Stored(BaseModel):
    """Fields at their defaults are left out, so only an item that uses a new field is newer.

    That makes each default part of the format.
    """

    # An error about a stored table must not print it: it holds every hand.
    model_config = ConfigDict(extra="forbid", defer_build=True, hide_input_in_errors=True)

    def stored_json(self) -> bytes:
        return self.model_dump_json(exclude_defaults=True).encode()


def load(
    form: type[ModelT], fields: dict[str, Any], written_in: int, newest: int, upgrades: Upgrades
) -> ModelT:
    if written_in > newest:
        raise Newer
    for each in range(written_in, newest):
        if each in upgrades:
            upgrades[each](fields)
    try:
        return form.model_validate(fields)
    except ValidationError as error:
        if any(fault["type"] in _SIGNS_OF_A_LATER_RELEASE for fault in error.errors(include_input=False)):
            raise Newer from None
        raise


def accepted(form: type[ModelT], fields: Mapping[str, Any]) -> ModelT:
    """Input that was checked when it came. The limits for new input may have changed since."""
    known, nested, defaults = _fields_of(form)
    if not fields.keys() <= known:
        raise Newer
    inner = {name: accepted(each, fields[name]) for name, each in nested.items() if fields.get(name)}
    return form.model_construct(set(fields), **{**defaults, **fields, **inner})


def as_accepted(form: type[Input]) -> WrapValidator:
    """Marks a stored field that holds such input."""

    def validate(given: object, _: object) -> object:
        if not isinstance(given, dict):
            return given
        return accepted(form, given) if given else _left_at_defaults(form)

    return WrapValidator(validate)


@cache
def _left_at_defaults(form: type[Input]) -> Input:
    """Most stored input is, and being frozen it can be shared."""
    return accepted(form, {})


@cache
def _fields_of(form: type[BaseModel]) -> tuple[set[str], dict[str, type[Input]], dict[str, Any]]:
    """Input is frozen, so its defaults can be shared. Making them afresh is most of `model_construct`."""
    nested = {
        name: kind
        for name, field in form.model_fields.items()
        for kind in get_args(field.annotation)
        if isinstance(kind, type) and issubclass(kind, Input)
    }
    return set(form.model_fields), nested, dict(form.model_construct())
