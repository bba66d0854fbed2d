"""The game's bots, by level."""

from paizhuo.bots import Levels

BOTS = Levels(__name__, "normal", "expert")
