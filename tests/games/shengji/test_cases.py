import pytest

from tests.games.cases import cases_in, check_case


@pytest.mark.parametrize("case", cases_in("shengji"))
def test_shengji_case(case):
    check_case(case)


@pytest.mark.parametrize(
    "case", [case for case in cases_in("house") if case.values[0]["request"]["game"] == "shengji"]
)
def test_house_case(case):
    check_case(case)


@pytest.mark.parametrize("case", cases_in("friends"))
def test_friends_case(case):
    check_case(case)
