from tests.clubs.kit import club, store  # noqa: F401
