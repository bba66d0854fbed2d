"""Checks input from outside with pydantic, and words what is wrong with it in both languages."""

from codecs import BOM_UTF8
from functools import cache
from typing import Annotated, Any, TypeVar, cast

from pydantic import BaseModel, BeforeValidator, ConfigDict, TypeAdapter, ValidationError, with_config
from pydantic_core import ErrorDetails, from_json
from typing_extensions import TypedDict

from paizhuo.refusal import Refusal
from paizhuo.text import Lang, Text

T = TypeVar("T")


class Input(BaseModel):
    """A model of input. Its validator is built on first use, so a cold start pays only for what it reads."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)


@with_config(ConfigDict(extra="forbid", strict=True))
class InputDict(TypedDict):
    """Input that stays plain JSON once it has been checked."""


def _without_region(tag: object) -> object:
    return tag.replace("_", "-").partition("-")[0].lower() if isinstance(tag, str) else tag


LanguageTag = Annotated[Lang, BeforeValidator(_without_region)]
"""Platforms give such tags as `zh-CN`."""

_AN_OBJECT = Text("must be a JSON object", "必须是 JSON 对象")
_FAULTS = {
    "missing": Text("is required", "不能缺少"),
    "extra_forbidden": Text("is not a known field", "不是已知的字段"),
    "string_type": Text("must be a string", "必须是字符串"),
    "int_type": Text("must be a whole number", "必须是整数"),
    "int_parsing": Text("must be a whole number", "必须是整数"),
    "bool_type": Text("must be true or false", "必须是 true 或 false"),
    "list_type": Text("must be a list", "必须是列表"),
    "dict_type": _AN_OBJECT,
    "model_type": _AN_OBJECT,
    "model_attributes_type": _AN_OBJECT,
    "literal_error": Text("must be {expected}", "必须是 {expected}"),
    "greater_than_equal": Text("must be at least {ge}", "不能小于 {ge}"),
    "less_than_equal": Text("must be at most {le}", "不能大于 {le}"),
    "less_than": Text("must be less than {lt}", "必须小于 {lt}"),
    "multiple_of": Text("must be a multiple of {multiple_of}", "必须是 {multiple_of} 的倍数"),
    "too_short": Text("must have at least {min_length} items", "至少要有 {min_length} 项"),
    "too_long": Text("must have at most {max_length} items", "最多只能有 {max_length} 项"),
    "string_too_short": Text("must have at least {min_length} characters", "至少要有 {min_length} 个字符"),
    "string_too_long": Text("must have at most {max_length} characters", "最多只能有 {max_length} 个字符"),
    "string_pattern_mismatch": Text("must match {pattern}", "必须符合 {pattern}"),
    "union_tag_not_found": Text("needs a {discriminator}", "缺少 {discriminator}"),
    "union_tag_invalid": Text(
        "needs a {discriminator} from {expected_tags}", "的 {discriminator} 必须是 {expected_tags} 之一"
    ),
}
_LONGEST_PATH = 80


@cache
def adapter(form: Any) -> TypeAdapter[Any]:
    return TypeAdapter(form)


def parse_json(data: bytes) -> Any:
    try:
        return _with_whole_numbers(from_json(data.removeprefix(BOM_UTF8), allow_inf_nan=False))
    except ValueError as error:
        raise Refusal(
            "invalid_json",
            f"This is not valid JSON in UTF-8: {error}.",
            f"这不是有效的 UTF-8 JSON：{error}。",
        ) from None


def _with_whole_numbers(value: Any) -> Any:
    """To JSON Schema 3.0 is an integer, and some clients write every number so."""
    if isinstance(value, dict):
        return {key: _with_whole_numbers(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_with_whole_numbers, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def read(form: type[T], data: object, where: str = "") -> T:
    """Returns `data` as `form`, or refuses it, naming the first field at fault under `where`."""
    try:
        checked: T = adapter(cast(Any, form)).validate_python(data)
    except ValidationError as error:
        faults = error.errors(include_url=False, include_input=False)
        # A misspelt field is also a missing one, and the misspelling is the more useful to hear of.
        fault = next((each for each in faults if each["type"] == "extra_forbidden"), faults[0])
        raise _refusal_for(fault, _path(data, fault["loc"], where)) from None
    return checked


def _path(data: Any, location: tuple[int | str, ...], where: str) -> str:
    """The way to a field in `data`. pydantic's also names the member of each union that it passes."""
    steps = [where] if where else []
    for step in location:
        if isinstance(data, dict):
            if step not in data and step == data.get("type"):
                continue
            data = data.get(step)
        elif isinstance(data, list) and isinstance(step, int) and step < len(data):
            data = data[step]
        else:
            data = None
        steps.append(str(step))
    return ".".join(steps)[:_LONGEST_PATH]


def _refusal_for(fault: ErrorDetails, path: str) -> Refusal:
    context = fault.get("ctx", {})
    if isinstance(cause := context.get("error"), Refusal):
        if not fault["loc"]:
            return cause
        return Refusal(cause.code, f"{path}: {cause.text.en}", f"{path}：{cause.text.zh}")
    if known := _FAULTS.get(fault["type"]):
        en, zh = known.en.format_map(context), known.zh.format_map(context).replace(" or ", " 或 ")
    else:
        en, zh = f"is not valid: {fault['msg']}", f"无效：{fault['msg']}"
    code = "unknown_field" if fault["type"] == "extra_forbidden" else "invalid_field"
    return Refusal(code, f"{path or 'The request'} {en}.", f"{path or '请求'} {zh}。")
