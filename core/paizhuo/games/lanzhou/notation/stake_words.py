"""Reads stakes: `跑`, `跑 占`, `不跑，烙2` or `stake run zhan`."""

import re

from paizhuo.games.lanzhou.actions import Action, StakeAction
from paizhuo.games.lanzhou.decisions import LanzhouSight
from paizhuo.games.lanzhou.stakes import LAO_RAISE
from paizhuo.games.lanzhou.state import StakeName
from paizhuo.notation.spelling import GAP
from paizhuo.refusal import Refusal

VERBS = "stake run zhan lao 下注 加注 不下注 不加注 跑 占 烙 下跑 不跑 不占 不烙"

_STAKES: dict[str, StakeName] = {
    "RUN": "run",
    "跑": "run",
    "ZHAN": "zhan",
    "占": "zhan",
    "LAO": "lao",
    "烙": "lao",
}
_STAKE = re.compile(rf"(?P<no>不|NO )?[下加]?(?P<name>{'|'.join(_STAKES)})(?: ?(?P<amount>\d{{1,5}})(?!\d))?")
_NOTHING = re.compile("不[下加]注|NONE|NOTHING|无")
_FILLING = re.compile(f"STAKE|[下加]注|AND|和|又|也|了|{GAP}")


def is_stake(verb: str, text: str) -> bool:
    words = _NOTHING.sub("", _STAKE.sub("", f"{verb.upper()} {text}"))
    return not _FILLING.sub("", words)


def read_stake(verb: str, text: str, sight: LanzhouSight) -> Action:
    typed = f"{verb.upper()} {text}"
    named = list(_STAKE.finditer(typed))
    if not is_stake(verb, text) or not (named or _NOTHING.search(typed)):
        raise Refusal(
            "unknown_stake",
            "Name the stakes that you take, from run, zhan and lao, or type stake none.",
            "请写明要跑、占还是烙；都不要就发“不加注”。",
        )
    action = StakeAction(type="stake")
    for match in named:
        if not match["no"]:
            stake = _STAKES[match["name"]]
            action[stake] = True
            if match["amount"]:
                _check_amount(stake, int(match["amount"]), sight)
    return action


def _check_amount(stake: StakeName, amount: int, sight: LanzhouSight) -> None:
    """Amounts are fixed, so a player who asks for another must not be given the stake in silence."""
    offers = sight.decision["offers"] if sight.decision["kind"] == "stake" else []
    for offer in offers:
        raise_by = (LAO_RAISE, LAO_RAISE * sight.options.base) if stake == "lao" else ()
        if offer["stake"] == stake and amount not in (offer["amount"], offer["cost"], *raise_by):
            raise Refusal(
                "wrong_stake_amount",
                f"The amount is fixed: {stake} would stand at {offer['cost']}.",
                f"数额是固定的，这次只能到 {offer['cost']}。",
            )
