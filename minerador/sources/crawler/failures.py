"""The ways in which a request can fail, each in words for the user."""

from enum import Enum, auto

from minerador.page.site import Status


class Cause(Enum):
    NAME = auto()
    """The name is not known."""
    OUR_NETWORK = auto()
    """No name server answered, or there is no route."""
    CONNECTION = auto()
    """Nothing there speaks this protocol."""
    CERTIFICATE = auto()
    BROKEN = auto()
    """The answer broke off."""
    SLOW = auto()
    ANSWER = auto()
    """The server answered with an error."""
    GONE = auto()
    """The server says that there is no such page."""
    STAND_IN = auto()
    """A wall or an error page came in its place."""
    RULE = auto()
    """One of our own rules forbids it."""
    LIMIT = auto()
    """It is past one of our limits."""
    NO_TIME = auto()
    """The wait before the request is longer than the time that the site has left."""


class FetchError(Exception):
    def __init__(
        self,
        reason: str,
        cause: Cause,
        status: Status = Status.UNREACHABLE,
        *,
        temporary: bool = False,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.cause = cause
        self.status = status
        self.temporary = temporary
        self.retry_after = retry_after


class HostNotHeld(Exception):
    """The next request would go to a host that another process may be crawling."""

    def __init__(self, host: str) -> None:
        super().__init__(host)
        self.host = host
