from tests.games.random_play import RandomPlay
from tests.games.shengji.house import HOUSE
from tests.games.shengji.kit import KIT


class TestShengji(RandomPlay):
    kit = KIT
    deals = 2


class TestHouseRules(RandomPlay):
    kit = HOUSE
    deals = 2
