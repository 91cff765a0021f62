"""How a command gives up."""


class Failure(Exception):
    """Ends the command with this one sentence on standard error, and exit status 1."""
