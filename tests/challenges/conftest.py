import pytest

from tests.notify.fixtures import store  # noqa: F401
from tests.support.experts import quick_experts


@pytest.fixture(autouse=True)
def _quick_experts():
    with quick_experts():
        yield
