from paizhuo.games.lanzhou.game import GAME
from paizhuo.games.lanzhou.options import LanzhouOptions
from tests.games.lanzhou.play import action, tiles


def player(hand, **more):
    plain = {"thrown": "", "melds": [], "discards": "", "won": "", "declared": False, "missed_win": False}
    return {"hand": hand, **plain, "gains": [0, 0, 0, 0, 0], **more}


STORED = {
    "deals_played": 1,
    "totals": [3, -1, -1, -1],
    "dealer": 0,
    "repeats": 1,
    "run": [4, 0, 0, 0],
    "zhan": [0, 2, 0, 0],
    "lao": [0, 0, 2, 0],
    "dice": [3, 4],
    "wall": "1z2z",
    "players": [
        player("1m2m3m4m", discards="7z5s", gains=[0, -9, 0, 0, -16]),
        player("1p1p3s4s", thrown="1m9m3z", won="2s", declared=True, gains=[9, 0, 0, 0, 0]),
        player("5s5s6z7z", melds=[["pung", "8p", 3]]),
        player("9s", declared=True, missed_win=True),
    ],
    "phase": {
        "kind": "claim",
        "waiting": [1],
        "answers": {"2": {"type": "pung"}},
        "source": 0,
        "tile": "5s",
        "added": False,
    },
    "last_discarder": 0,
    "first_winner": 1,
}


def test_a_deal_in_the_stored_form_is_read_and_played_on():
    state = GAME.unpack(LanzhouOptions(), STORED)
    assert GAME.pack(state) == STORED
    view = GAME.view(GAME.apply(state, 1, action("pass"))[0], 2)
    assert (view["turn"], view["hand"], view["totals"]) == (2, tiles("67z"), [-22, 8, -1, -1])
