"""Standing orders: what a seat wants done without being asked. These are those that every game has."""

from operator import not_
from typing import Annotated

from pydantic import Field

from paizhuo.games import GameOrders
from paizhuo.placeholders import GameAction
from paizhuo.reading import Input
from paizhuo.shuffle import MOST_DEALS

LONGEST_PLAN = 8
PLAYED_BY_THE_BOT = ("easy", "autoplay", "autoplay_deal")
"""The orders under which the bot chooses a move."""


class Plan(Input):
    """Actions to try, in order, at your next decision of this deal. `cursor` is the table's as you saw it."""

    cursor: Annotated[int, Field(ge=0, le=10**9)]
    actions: Annotated[list[GameAction], Field(min_length=1, max_length=LONGEST_PLAN)]
    # Sent only when true, so that generated clients go on using one class for a plan both ways.
    lasts: bool = Field(
        default=False, exclude_if=not_, description="Go on as the game's `lasting_plan` says."
    )


class TableOrders(GameOrders):
    """The standing orders that every seat of a table starts with."""

    forced: bool = Field(default=False, description="Make any move that is the only legal one.")
    easy: bool = Field(default=False, description="Answer where there is little to decide: see `easy_cases`.")
    autoplay: bool = Field(default=False, description="Let the bot play. False ends `autoplay_deal` too.")


class NewTableOrders(TableOrders):
    """The standing orders that every seat starts with. There is nothing to plan or hand over yet."""

    plan: None = Field(default=None, exclude=True)
    autoplay_deal: None = Field(default=None, exclude=True)


class Orders(TableOrders):
    """One seat's standing orders. Nobody else can see them."""

    plan: Plan | None = None
    autoplay_deal: Annotated[int, Field(ge=1, le=MOST_DEALS)] | None = Field(
        default=None, description="The number of the deal in play, to let the bot play the rest of it only."
    )
