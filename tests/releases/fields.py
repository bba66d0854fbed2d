"""Every stored field, as the code has it and as fields.json lists it."""

import json
from functools import cache
from importlib import import_module
from inspect import isabstract
from pkgutil import walk_packages
from typing import get_args

from pydantic import BaseModel

import paizhuo_api
from paizhuo.games import GAME_IDS, load_game
from paizhuo.table.model import Table
from paizhuo_api.service.documents import Document
from tests.releases.folders import HERE

FIELDS = HERE / "fields.json"


@cache
def document_kinds():
    for module in walk_packages(paizhuo_api.__path__, "paizhuo_api."):
        import_module(module.name)

    def below(kind):
        return [each for child in kind.__subclasses__() for each in (child, *below(child))]

    return [k for k in below(Document) if k.__module__.startswith("paizhuo_api.") and not isabstract(k)]


def stored_models(form):
    if isinstance(form, type) and issubclass(form, BaseModel):
        inner = [field.annotation for field in form.model_fields.values() if not field.exclude]
        return {form}.union(*map(stored_models, inner))
    return set().union(*map(stored_models, get_args(form)))


def stored_fields():
    """Each stored field with its default, which is as much a part of the format: it is left out of items."""
    models = stored_models(Table).union(*map(stored_models, document_kinds()))
    fields = {
        f"{model.__name__}.{name}": "required"
        if field.is_required()
        else field.get_default(call_default_factory=True)
        for model in models
        for name, field in model.model_fields.items()
        if not field.exclude
    }
    fields |= {
        f"{game}.{name}": value
        for game in GAME_IDS
        for name, value in load_game(game).forms.options.added.items()
    }
    return {name: {} if isinstance(value, BaseModel) else value for name, value in sorted(fields.items())}


def list_new_fields():
    listed = stored_fields() | json.loads(FIELDS.read_bytes())
    lines = (f" {json.dumps(name)}: {json.dumps(default)}" for name, default in sorted(listed.items()))
    FIELDS.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
