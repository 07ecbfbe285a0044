"""From what people type to a URL, and from a URL to the name of its site."""

import ipaddress
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from urllib.parse import unquote, urlsplit

from minerador.sources.limits import MAX_URL_LENGTH
from minerador.sources.media import is_asset_path
from minerador.text import fold, tidy
from minerador.words import entries, section

# Also the usual slips: `http//`, `http:/`, `https://http://`.
_SCHEMES = re.compile(r"(?:(https?)(?::[/\\]{0,3}|//) ?){1,2}|//", re.I)
_DOMAIN = re.compile(r"(?:[a-z0-9_][a-z0-9_-]{0,62}\.)+(?:[a-z]{2,63}|xn--[a-z0-9-]{1,59})")
_BARE_HOST = re.compile(r"[a-z0-9][a-z0-9_-]{0,62}")
_PAGE_FILE = re.compile(r"\.(?:[sx]?html?|php\d?|aspx?|jsp|cfm|cgi|txt)$", re.I)
_DEFAULT_PORTS = (None, 80, 443)


def web_address(text: str) -> str | None:
    """The text as a URL with an ASCII host, or None if it is none. With no scheme given, it starts with `//`."""
    text = tidy(text).lstrip("<\"'“‘(").rstrip(">\"'”’),;. ")
    given = _SCHEMES.match(text)
    scheme = (given[1] or "").lower() if given else ""
    rest = text[given.end() :] if given else text
    if len(rest) > MAX_URL_LENGTH or not (scheme or "." in rest or ":" in rest or rest.startswith("localhost")):
        return None
    try:
        parts = urlsplit("//" + rest)
        port = parts.port
    except ValueError:
        return None
    host = _ascii_host(parts.hostname or "", dotless=bool(scheme))
    if host is None or "@" in parts.netloc:
        return None
    path = rest[len(parts.netloc) :].partition("#")[0].replace(" ", "%20")
    authority = f"{host}:{port}" if port else host
    return f"{scheme + ':' if scheme else ''}//{authority}{path if path.startswith('/') else '/' + path}"


def site_name(url_or_domain: str) -> str | None:
    """The host without `www.`, with its port if it has one, and with its folder on a shared host."""
    address = web_address(url_or_domain)
    if address is None:
        return None
    parts = urlsplit(address)
    host = parts.hostname or ""
    folder = _site_folder(host, parts.path)
    if is_platform(host) and parts.query.startswith("id="):
        folder += "?" + parts.query.partition("&")[0]
    host = _unicode_host(without_www(host))
    host = f"[{host}]" if ":" in host else host
    return (host if parts.port in _DEFAULT_PORTS else f"{host}:{parts.port}") + folder


def without_www(host: str) -> str:
    return host[4:] if host.startswith("www.") and "." in host[4:] else host


def is_platform(host: str) -> bool:
    """Whether the host is a social network, a directory or a marketplace."""
    return is_listed(host, "platforms")


def is_parking_service(host: str) -> bool:
    return is_listed(host, "parking")


def is_listed(host: str, kind: str) -> bool:
    """Whether the host lies in a domain of this list of `ontology/words/hosts`."""
    return not _listed(kind).isdisjoint(domains_above(host))


def is_numeric_or_local(host: str) -> bool:
    """Whether the host is an IP address or a name without a dot, such as `localhost`."""
    return "." not in host or (host[-1].isdigit() and _is_ip_address(host))


def domains_above(host: str) -> Iterator[str]:
    """The host itself, then each domain that it lies in."""
    while host:
        yield host
        host = host.partition(".")[2]


@cache
def _listed(kind: str) -> frozenset[str]:
    return frozenset(entries(f"hosts.{kind}"))


def _site_folder(host: str, path: str) -> str:
    if path == "/":
        return ""
    segments = [unquote(segment) for segment in path.split("/") if segment]
    if is_platform(host):
        return "".join(f"/{segment}" for segment in segments[:4])
    if segments and not path.endswith("/") and (_PAGE_FILE.search(path) or is_asset_path(path)):
        segments.pop()
    if not segments:
        return ""
    # A server known by number serves whatever folders it was given, unless they are named like parts of one site.
    is_folder = path.count("/") > 1 or "." in segments[0]
    if segments[0].startswith("~") or (is_numeric_or_local(host) and is_folder and not _is_section(segments[0])):
        return f"/{segments[0]}"
    depth = 2 if is_listed(host, "shared.two") else int(is_listed(host, "shared.one"))
    return "" if _is_section(segments[0]) and depth == 1 else "".join(f"/{segment}" for segment in segments[:depth])


def _is_section(segment: str) -> bool:
    words = fold(segment).replace("-", " ").replace("_", " ")
    return words in ("home", "en", "pt", "pt br", "es") or any(words in kind for kind in section("links").values())


@lru_cache(maxsize=256)
def _ascii_host(host: str, *, dotless: bool) -> str | None:
    if not host.isascii():
        import idna

        try:
            host = idna.encode(host, uts46=True).decode()
        except UnicodeError:
            return None
    host = host.removesuffix(".")
    if len(host) <= 253 and _DOMAIN.fullmatch(host):
        return host
    if _is_ip_address(host):
        return f"[{host}]" if ":" in host else host
    return host if host == "localhost" or (dotless and _BARE_HOST.fullmatch(host) and not host.isdigit()) else None


def _unicode_host(host: str) -> str:
    if "xn--" not in host:
        return host
    import idna

    try:
        return idna.decode(host)
    except UnicodeError:
        return host


def _is_ip_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True
