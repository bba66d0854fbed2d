"""What anyone may ask about the service."""

from typing import Any, Literal

from typing_extensions import TypedDict

from paizhuo.games import GAME_IDS, load_game, load_pace, load_presets
from paizhuo.options import Preset
from paizhuo.text import Names
from paizhuo_api.api.call import Call
from paizhuo_api.api.routing import Router
from paizhuo_api.service.limits.expert_limits import levels_offered

router = Router("service")


class Health(TypedDict):
    status: Literal["ok"]


class PresetEntry(TypedDict):
    """`options` are what to open a table with. A form should show those in `adjustable` beside it."""

    id: str
    name: Names
    about: Names
    options: dict[str, Any]
    adjustable: list[str]


class GameEntry(TypedDict):
    """`options` is a JSON Schema. `revision` is that of the rules.

    `easy_cases` says when the order `easy` answers, and `lasting_plan` what a plan that `lasts` does.
    `bot_levels` are those that a new table may have here, weakest first.
    `one_deal` has the options that a challenge fixes. The first of `presets` is the default.
    """

    id: str
    name: Names
    revision: int
    options: dict[str, Any]
    easy_cases: dict[str, Names]
    lasting_plan: Names
    bot_levels: list[str]
    one_deal: dict[str, Any]
    presets: list[PresetEntry]


class Games(TypedDict):
    games: list[GameEntry]


@router.route("GET", "/v1/health", needs_token=False)
def get_health(call: Call) -> Health:
    """Say that the service is up."""
    return {"status": "ok"}


@router.route("GET", "/v1/games", needs_token=False, etag=True)
def list_games(call: Call) -> Games:
    """List the games, each with its presets and the schema of its options."""
    return {"games": [_entry(call, game_id) for game_id in GAME_IDS]}


def _entry(call: Call, game_id: str) -> GameEntry:
    game, pace = load_game(game_id), load_pace(game_id)
    return {
        "id": game.id,
        "name": game.name.sent(),
        "revision": game.revision,
        "options": game.forms.options.model_json_schema(),
        "easy_cases": {case: text.sent() for case, text in pace.easy_cases.items()},
        "lasting_plan": pace.lasting_plan.sent(),
        "bot_levels": levels_offered(call.ctx, game_id),
        "one_deal": dict(game.one_deal),
        "presets": list(map(_preset_entry, load_presets(game_id))),
    }


def _preset_entry(preset: Preset) -> PresetEntry:
    return {
        "id": preset.id,
        "name": preset.name.sent(),
        "about": preset.about.sent(),
        "options": dict(preset.options),
        "adjustable": list(preset.adjustable),
    }
