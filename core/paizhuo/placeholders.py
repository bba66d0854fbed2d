"""Types for the places in requests and answers that each game fills in its own way."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

GAME_FORM = "x-game-form"
"""The schema key that marks such a place. The OpenAPI document puts the games' own schemas there."""

GameOptions = Annotated[dict[str, Any], Field(json_schema_extra={GAME_FORM: "options"})]
GamePosition = Annotated[dict[str, Any], Field(json_schema_extra={GAME_FORM: "position"})]
GameAction = Annotated[dict[str, Any], Field(json_schema_extra={GAME_FORM: "action"})]
GameView = Annotated[Mapping[str, Any], Field(json_schema_extra={GAME_FORM: "view"})]
GameEvent = Annotated[Mapping[str, Any], Field(json_schema_extra={GAME_FORM: "event"})]
GameResult = Annotated[Mapping[str, Any], Field(json_schema_extra={GAME_FORM: "result"})]
GameWorking = Annotated[Mapping[str, Any], Field(json_schema_extra={GAME_FORM: "working"})]
GameStanding = Annotated[dict[str, Any], Field(json_schema_extra={GAME_FORM: "standing"})]

TableDecision = Annotated[Mapping[str, Any], Field(json_schema_extra={GAME_FORM: "table_decision"})]
"""A game's decision, with the fields of `table.views.DecisionHead`."""
TableEvent = Annotated[Mapping[str, Any], Field(json_schema_extra={GAME_FORM: "table_event"})]
"""A game's event or one of `table.events`, with the fields of `table.events.EventHead`."""
