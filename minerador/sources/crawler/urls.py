"""Which URLs can be asked for, which belong to a site, and which are the same page."""

from yarl import URL

from minerador.sources.limits import MAX_URL_LENGTH
from minerador.sources.names import web_address, without_www
from minerador.words import entries

PageKey = tuple[str, str, str]


def http_url(text: str | None, base: URL | None = None) -> URL | None:
    """The URL without its fragment, or None unless it is a plain HTTP or HTTPS one."""
    if not text or len(text) > MAX_URL_LENGTH:
        return None
    try:
        url = URL(text.partition("#")[0])
        url = base.join(url) if base else url
        usable = url.scheme in ("http", "https") and url.host and url.port and "@" not in url.raw_authority
    except (ValueError, IndexError):
        return None
    if not usable:
        return None
    return url if url.raw_path_qs != "/" else url.with_path("/")


def page_key(url: URL) -> PageKey:
    """Equal for spellings that differ in scheme, `www.`, a last slash, `index.html` or the order of the query."""
    path = url.raw_path.removesuffix("/index.html").removesuffix("/index.htm").rstrip("/")
    query = url.raw_query_string
    return without_www(url.raw_host or ""), path, "&".join(sorted(query.split("&"))) if "&" in query else query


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

    def home(self, beside: URL) -> URL:
        return beside.with_path(self._folder, encoded=True)


def _port(url: URL) -> int | None:
    return None if url.port in (80, 443) else url.port
