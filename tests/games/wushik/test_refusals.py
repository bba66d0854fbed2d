import pytest

from tests.games.wushik.notation import after, position, refusal


@pytest.mark.parametrize(
    ("move", "code", "en", "zh"),
    [
        ("-", "must_lead", "cannot pass", "不能不出"),
        (" ", "no_cards", "at least one card", "至少选一张"),
        ("C9", "cards_not_held", "♣9", "♣9"),
        ("S77", "cards_not_held", "♠7", "♠7"),
        ("S34567", "not_a_combination", "no straights", "没有顺子"),
        ("S3344", "not_a_combination", "at least 3 pairs", "至少要 3 对"),
        ("S334466", "not_a_combination", "adjacent", "相连"),
        ("SKKAA22", "not_a_combination", "cannot hold a 2", "不能带 2"),
    ],
)
def test_a_bad_lead_is_told_why(move, code, en, zh):
    refused = refusal(position("S33445667KKAA22 / H9 / D9 / C9", min_pair_run=3), move)
    assert refused.code == code and en in refused.text.en and zh in refused.text.zh


@pytest.mark.parametrize(
    ("lead", "answer", "code", "en", "zh"),
    [
        ("S9", "H9", "too_low", "a higher single, a 510K or a bomb", "更大的单张、五十K或炸弹"),
        ("S99", "HA", "wrong_kind", "a higher pair", "更大的对子"),
        ("S334455", "H8899", "wrong_kind", "a higher run of 3 pairs", "连对（3 对）"),
        ("S3344 D34", "H778899", "wrong_kind", "a higher run of 2 triples", "飞机（2 连）"),
        ("S5T DK", "H5T CK", "too_low", "a pure 510K or a bomb", "正五十K或炸弹"),
        ("S5TK", "H5TK", "too_low", "a higher suit", "花色更大"),
        ("S33 D33 C3", "H22 C22", "too_low", "more than 5 cards or a higher one of 5", "多于 5 张"),
        ("S33 H33 D33 C33", "H2", "wrong_kind", "a higher bomb of 8 cards", "点数更大的 8 张"),
    ],
)
def test_a_bad_answer_is_told_what_would_beat(lead, answer, code, en, zh):
    refused = refusal(after(position(f"{lead} / {answer} / D6 / C6"), lead), answer)
    assert refused.code == code and en in refused.text.en and zh in refused.text.zh
