import pytest

from paizhuo_api.service.tables.sweep import sweep
from tests.notify.fixtures import store  # noqa: F401


@pytest.fixture(autouse=True)
def _same_every_run(seeded):
    pass


@pytest.fixture
def wait(ctx, clock):
    """Lets time pass, and then sweeps."""

    def wait(seconds):
        clock.advance(seconds)
        sweep(ctx, lambda: True)

    return wait
