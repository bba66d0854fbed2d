"""The process's limit on open files, which sockets and deliveries share."""

import sys
from contextlib import suppress

_WANTED = 10_240
"""The most that macOS always grants."""


def raise_limit_on_descriptors() -> None:
    """Shells start with as few as 256, though a process may have more for the asking."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _WANTED:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (hard if 0 <= hard < _WANTED else _WANTED, hard))


def most_descriptors() -> int:
    if sys.platform == "win32":
        return _WANTED
    import resource

    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return soft if soft > 0 else _WANTED
