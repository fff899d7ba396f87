"""The two ways in which work ends early without a fault in nnviz."""


class UserError(ValueError):
    """A setting or a file cannot be used. The message is one line that names the cause."""


class Cancelled(Exception):
    """Nobody wants the result any more."""
