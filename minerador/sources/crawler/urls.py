"""Which URLs can be asked for, which belong to a site, and which are the same page."""

import re
from urllib.parse import quote, unquote

from ada_url import join_url
from yarl import URL

from minerador.sources.limits import MAX_URL_LENGTH
from minerador.sources.names import is_listed, web_address, without_www
from minerador.words import entries

PageKey = tuple[str, str, str]

_UNDECODED = re.compile(r"[\udc80-\udcff]+")


def http_url(text: str | None, base: URL | None = None) -> URL | None:
    """The URL as a browser would ask for it, or None unless it is a plain HTTP or HTTPS one."""
    if not text or len(text) > MAX_URL_LENGTH:
        return None
    try:
        text = _UNDECODED.sub(lambda byte: quote(byte[0], errors="surrogateescape"), text.partition("#")[0])
        # Left to itself yarl respells `%2C` and the like, and some servers then redirect for ever.
        url = URL(join_url(str(base or "about:blank"), text), encoded=True)
        usable = url.scheme in ("http", "https") and url.host and url.port and "@" not in url.raw_authority
    except (ValueError, IndexError):
        return None
    return url if usable else None


def page_key(url: URL) -> PageKey:
    """Equal for spellings that differ in scheme, `www.`, escapes, a last slash, `index.html` or the query's order."""
    path = _unescaped(url.raw_path).removesuffix("/index.html").removesuffix("/index.htm").rstrip("/")
    query = "&".join(sorted(_unescaped(url.raw_query_string).split("&")))
    return without_www(url.raw_host or ""), path, query


def _unescaped(text: str) -> str:
    return unquote(text, errors="surrogateescape")


class Scope:
    """The URLs of the site with a given name."""

    def __init__(self, name: str) -> None:
        root = URL(web_address(f"http://{name}/") or "")
        self._host = root.raw_host or ""
        self._port = _port(root)
        self._folder = root.raw_path.rstrip("/") + "/"
        shops = entries("links.shop_subdomains") if self._folder == "/" else ()
        self._shop_hosts = {f"{label}.{self._host}" for label in shops}

    def is_own(self, url: URL) -> bool:
        return (
            without_www(url.raw_host or "") == self._host
            and _port(url) == self._port
            and (url.raw_path + "/").startswith(self._folder)
        )

    def covers(self, url: URL) -> bool:
        """Whether the URL is the site's own, or on its shop's subdomain."""
        return self.is_own(url) or (url.raw_host in self._shop_hosts and _port(url) == self._port)

    def has_file(self, url: URL) -> bool:
        """Whether a document there may be the site's: it is on any of its subdomains, or with its site builder."""
        host = url.raw_host or ""
        return self.covers(url) or host.endswith(f".{self._host}") or is_listed(host, "files")

    def home(self, beside: URL) -> URL:
        return beside.with_path(self._folder, encoded=True)


def _port(url: URL) -> int | None:
    return None if url.port in (80, 443) else url.port
