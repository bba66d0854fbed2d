from functools import partial

from paizhuo.games.lanzhou.bots import expert
from tests.games.expert_play import ExpertPlay
from tests.games.lanzhou.kit import KIT


class TestExpert(ExpertPlay):
    kit = KIT
    expert = partial(expert.choose, work=300)
