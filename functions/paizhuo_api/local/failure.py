"""How a command gives up."""


class Failure(Exception):
    """Its message goes to standard error."""

    status = 1


class Misuse(Failure):
    """The command line or a setting is wrong."""

    status = 2
