"""The game's bots, by level."""

from paizhuo.games.lanzhou.bots import normal

BOTS = {"normal": normal.choose}
