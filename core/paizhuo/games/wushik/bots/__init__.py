"""The game's bots, by level."""

from paizhuo.games.wushik.bots import normal

BOTS = {"normal": normal.choose}
