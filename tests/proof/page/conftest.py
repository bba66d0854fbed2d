"""The slower browser tests use the quick ones' fixtures."""

from tests.web.conftest import browser, chromium, phone, remote, store, url

__all__ = ["browser", "chromium", "phone", "remote", "store", "url"]
