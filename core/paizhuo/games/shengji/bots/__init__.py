"""The game's bots, by level."""

from paizhuo.games.shengji.bots import normal

BOTS = {"normal": normal.choose}
