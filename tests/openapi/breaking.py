"""Finds what in a new OpenAPI document would break a client that was written or generated from an old one."""

from math import inf

from paizhuo_api.api.openapi.narrowing import DEFAULT
from tests.openapi.documents import alternatives, operations, resolved

_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_RULES = ("pattern", "format", "multipleOf", "uniqueItems")


def breaking_changes(old, new):
    return sorted(set(_Comparison(old, new).changes()))


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new
        self._compared = set()

    def changes(self):
        now = operations(self.new)
        for route, was in operations(self.old).items():
            if route not in now:
                yield f"{route} is gone"
                continue
            yield from self._names(route, was, now[route])
            yield from self._parameters(route, was, now[route])
            yield from self._body(route, was, now[route])
            yield from self._responses(route, was, now[route])

    def _names(self, route, was, now):
        if (was["operationId"], was["tags"][0]) != (now["operationId"], now["tags"][0]):
            yield f"{route} has another name in generated clients"
        before, after = was["security"] or [{}], now["security"] or [{}]  # The empty way needs nothing.
        if {} not in after and any(way not in after for way in before):
            yield f"{route} needs other credentials"

    def _parameters(self, route, was, now):
        before, after = _parameters_of(self.old, was), _parameters_of(self.new, now)
        for name, parameter in after.items():
            if parameter.get("required") and not before.get(name, {}).get("required"):
                yield f"{route} {name} is now required"
        for name, parameter in before.items():
            if name in after:
                yield from self._schemas(f"{route} {name}", parameter["schema"], after[name]["schema"], True)
            else:
                yield f"{route} {name} is gone"

    def _body(self, route, was, now):
        before, after = was.get("requestBody", {}), now.get("requestBody", {})
        if after.get("required") and not before.get("required"):
            yield f"{route} body is now required"
        yield from self._content(f"{route} body", before, after, True)

    def _responses(self, route, was, now):
        for status, before in was["responses"].items():
            if status not in now["responses"]:
                yield f"{route} {status} is gone"
                continue
            before, after = resolved(self.old, before), resolved(self.new, now["responses"][status])
            for header in before.get("headers", {}).keys() - after.get("headers", {}).keys():
                yield f"{route} {status} {header} is gone"
            yield from self._content(f"{route} {status}", before, after, False)

    def _content(self, where, was, now, is_request):
        for kind, before in was.get("content", {}).items():
            if after := now.get("content", {}).get(kind):
                yield from self._schemas(where, before["schema"], after["schema"], is_request)
            else:
                yield f"{where} {kind} is gone"

    def _schemas(self, where, was, now, is_request):
        """Each old alternative needs a new one of its name and type that breaks nothing."""
        before, after = alternatives(self.old, was), alternatives(self.new, now)
        for old in before:
            name = _name(old)
            inner = where if name == old.get("type") else name
            found = [list(self._alike(inner, old, new, is_request)) for new in after if _name(new) == name]
            yield from min(found, key=len, default=[f"{where} can no longer be {name}"])
        if not is_request:
            for kind in {each.get("type") for each in after} - {each.get("type") for each in before}:
                yield f"{where} may now be {kind or 'anything'}"

    def _alike(self, where, was, now, is_request):
        if where == was.get("title"):  # A named object, which is told of once wherever it is used.
            if (where, is_request) in self._compared:
                return
            self._compared.add((where, is_request))
        if _values(now) is not None:
            if _values(was) is None and is_request:
                yield f"{where} now takes only some values"
            for value in (_values(was) or set()) - _values(now):
                yield f"{where} can no longer be {value!r}"
        if is_request:
            yield from _tightened(where, was, now)
        elif "format" in was and was["format"] != now.get("format"):
            yield f"{where} has another format"
        yield from self._properties(where, was, now, is_request)
        for key in ("items", "additionalProperties"):
            if isinstance(was.get(key), dict) and isinstance(now.get(key), dict):
                yield from self._schemas(f"{where}[]", was[key], now[key], is_request)

    def _properties(self, where, was, now, is_request):
        before, after = set(was.get("required", ())), set(now.get("required", ()))
        for name, field in was.get("properties", {}).items():
            if name not in now.get("properties", {}):
                yield f"{where}.{name} is gone"
                continue
            if not is_request and name in before - after:
                yield f"{where}.{name} may now be missing"
            if is_request and name not in before and _default(field) != _default(now["properties"][name]):
                yield f"{where}.{name} has another default"
            yield from self._schemas(f"{where}.{name}", field, now["properties"][name], is_request)
        if is_request:
            for name in after - before:
                yield f"{where}.{name} is now required"


def _parameters_of(document, operation):
    parameters = [resolved(document, each) for each in operation.get("parameters", ())]
    return {f"{each['in']} {each['name']}": each for each in parameters}


def _default(field):
    return field.get("default", field.get(DEFAULT))


def _name(schema):
    """A named object is a class in generated clients, so it cannot be swapped for a like one."""
    return schema.get("title", "object") if schema.get("type") == "object" else schema.get("type")


def _values(schema):
    return {schema["const"]} if "const" in schema else set(schema["enum"]) if "enum" in schema else None


def _tightened(where, was, now):
    tighter = [
        *(key for key in _FLOORS if now.get(key, -inf) > was.get(key, -inf)),
        *(key for key in _CEILINGS if now.get(key, inf) < was.get(key, inf)),
        *(key for key in _RULES if key in now and now[key] != was.get(key)),
    ]
    if now.get("additionalProperties") is False and was.get("additionalProperties") is not False:
        tighter.append("additionalProperties")
    return [f"{where} has a tighter {key}" for key in tighter]
