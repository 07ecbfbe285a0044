"""The one exception that users are meant to see."""


class MineradorError(Exception):
    """A job could not be done. The message names the cause and, where there is one, the cure."""
