"""What a user can change about a crawl, and the limits that hold for every crawl."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from minerador.errors import MineradorError


@dataclass(frozen=True)
class CrawlOptions:
    max_pages: int = 20
    """The pages asked of one site, whether or not they arrive. robots.txt and sitemaps do not count."""
    delay: float = 1.0
    """The seconds between an answer from a host and the next request to it. A longer Crawl-delay wins."""
    proxy: str | None = None
    """An HTTP proxy, which then also resolves the names."""
    focus: str = ""
    """Words whose links are followed first."""
    render: bool = False
    """Whether empty script shells are run in Chromium."""
    seconds: float = 120.0
    """The time allowed to one site, apart from `delay` for each page."""
    request_seconds: float = 30.0
    """The time allowed to one request, from the name's look-up to the last byte."""
    only: tuple[str, ...] = ()
    """The fields that are wanted, by their names in the ontology. Pages that serve none are not fetched. Empty: all."""

    def __post_init__(self) -> None:
        if self.max_pages < 1:
            raise MineradorError("the page budget must be at least 1")
        if not 0 <= self.delay < float("inf"):
            raise MineradorError("the delay must be a number of seconds, 0 or more")
        if not (self.seconds > 0 and self.request_seconds > 0):
            raise MineradorError("a time limit must be more than 0 seconds")
        if self.proxy is not None:
            object.__setattr__(self, "proxy", _proxy_url(self.proxy))

    @property
    def site_seconds(self) -> float:
        """The whole time that one site may take."""
        return self.seconds + self.delay * self.max_pages


def _proxy_url(text: str) -> str:
    url = text if "://" in text else f"http://{text}"
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise MineradorError("the proxy must be an HTTP proxy, written like http://proxy.example:3128")
    return url
