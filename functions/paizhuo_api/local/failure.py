"""How a command gives up."""


class Failure(Exception):
    """Its message goes to standard error, and the command ends with status 1."""
