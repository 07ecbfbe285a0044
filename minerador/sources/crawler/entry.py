"""Finds a site's first page. Only here may a redirect lead to another domain."""

from collections.abc import Iterator

from yarl import URL

from minerador.page.page import Page
from minerador.page.site import Status
from minerador.sources.crawler.failures import Cause, FetchError
from minerador.sources.crawler.fetching import Fetcher
from minerador.sources.crawler.forwarding import forwarding_address
from minerador.sources.crawler.urls import Scope
from minerador.sources.names import is_numeric_or_local, is_parking_service, is_platform, site_name, without_www
from minerador.sources.stand_ins import flaw_of

_MAX_FORWARDS = 3
_WORTH_ANOTHER_SPELLING = (Cause.NAME, Cause.OUR_NETWORK, Cause.CONNECTION, Cause.BROKEN)
_NOT_FOUND = ("HTTP 404", "HTTP 410")


async def enter(fetcher: Fetcher, address: str, scope: Scope | None) -> Page:
    """The page at the address, after all redirects. If it is gone, the home page of `scope` will do."""
    errors: list[FetchError] = []
    unknown_hosts: set[str | None] = set()
    for url in spellings(address):
        if url.raw_host in unknown_hosts:
            continue
        try:
            return await _arrive(fetcher, url, scope)
        except FetchError as error:
            # A server without a certificate for this site often shows its own not-found page over HTTPS.
            lacks_https = url.scheme == "https" and address.startswith("//") and error.reason in _NOT_FOUND
            if error.cause not in _WORTH_ANOTHER_SPELLING and not lacks_https:
                raise
            errors.append(error)
            if error.cause in (Cause.NAME, Cause.OUR_NETWORK):
                unknown_hosts.add(url.raw_host)
    raise max(errors, key=_informativeness)


def spellings(address: str) -> Iterator[URL]:
    """The address as given, then with the other scheme, then with or without `www.`."""
    is_bare = address.startswith("//")
    url = URL("https:" + address if is_bare else address)
    host = url.raw_host or ""
    has_port = url.explicit_port is not None
    if has_port and url.port not in (443, 8443) and is_bare:
        url = url.with_scheme("http")
    other_scheme = url.with_scheme("http" if url.scheme == "https" else "https")
    urls = [url, other_scheme] if is_bare or not has_port else [url]
    yield from urls
    if not has_port and not is_numeric_or_local(host):
        other_host = without_www(host) if host.startswith("www.") else f"www.{host}"
        yield from (each.with_host(other_host) for each in urls)


async def _arrive(fetcher: Fetcher, url: URL, scope: Scope | None) -> Page:
    try:
        page = await fetcher.page(url, _check_destination, retry=True)
    except FetchError as error:
        if scope is None or error.reason not in _NOT_FOUND or url == scope.home(url):
            raise
        page = await fetcher.page(scope.home(url), _check_destination, retry=True)
    for _ in range(_MAX_FORWARDS):
        onward = forwarding_address(page)
        if onward is None or ((flaw := flaw_of(page)) and flaw.status in (Status.PARKED, Status.BLOCKED)):
            break
        _check_destination(URL(page.url), onward)
        page = await fetcher.page(onward, _check_destination, retry=True)
    return page


def _check_destination(source: URL, url: URL) -> None:
    host = url.raw_host or ""
    if without_www(host) == without_www(source.raw_host or ""):
        return
    if is_parking_service(host):
        raise FetchError(f"it redirects to {without_www(host)}, which parks domains", Cause.RULE, Status.PARKED)
    if is_platform(host):
        raise FetchError(f"it redirects to {site_name(str(url))}", Cause.RULE, Status.NOT_A_SITE)


def _informativeness(error: FetchError) -> tuple[bool, bool, bool]:
    return error.cause == Cause.ANSWER, "certificate" in error.reason, error.temporary and error.cause != Cause.NAME
