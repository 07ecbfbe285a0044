"""Finds a site's first page. Only here may a redirect lead to another domain."""

from collections.abc import Awaitable, Callable, Iterator

from yarl import URL

from minerador.page.page import Page
from minerador.page.site import Status
from minerador.sources.crawler.failures import Cause, FetchError
from minerador.sources.crawler.fetching import Fetcher
from minerador.sources.crawler.forwarding import forwarding_address
from minerador.sources.crawler.urls import Scope, http_url, page_key
from minerador.sources.media import Wanted
from minerador.sources.names import is_numeric_or_local, is_parking_service, is_platform, site_name, without_www
from minerador.sources.stand_ins import HOSTS_PAGE, NOT_FOUND, flaw_of, is_shell

_MAX_FORWARDS = 3
_LINKS_CHECKED = 300
_NO_SUCH_NAME = (Cause.NAME, Cause.OUR_NETWORK)
_NO_CONNECTION = (Cause.CONNECTION, Cause.CERTIFICATE, Cause.BROKEN)

Render = Callable[[Page, Fetcher], Awaitable[Page]]


async def enter(fetcher: Fetcher, address: str, scope: Scope | None, render: Render | None) -> Page:
    """The page at the address, after all redirects. If it is gone, the home page of `scope` will do."""
    errors: list[FetchError] = []
    stand_ins: list[Page] = []
    judged_hosts: set[str | None] = set()
    for url in spellings(address):
        if url.raw_host in judged_hosts:
            continue
        try:
            page = await _arrive(fetcher, url, scope, render)
        except FetchError as error:
            errors.append(error)
            if _is_final(error):
                break
            # A server without a certificate for this site often shows its own not-found page over HTTPS.
            lacks_https = url.scheme == "https" and address.startswith("//") and error.cause == Cause.GONE
            if error.cause not in _NO_CONNECTION and not lacks_https:
                judged_hosts.add(url.raw_host)
            continue
        if not _is_servers_default(page):
            fetcher.notes += _fall_back_note(address, page, errors)
            return page
        stand_ins.append(page)
        judged_hosts.add(url.raw_host)
    if stand_ins:
        return stand_ins[0]
    raise max(errors, key=_informativeness)


def settle(name: str, first: Page) -> tuple[Scope, str | None]:
    """The site that the first page lies in, and its name if it is another than the one given."""
    url = URL(first.url, encoded=True)
    scope = Scope(name.partition("/")[0] if _is_page_taken_for_folder(name, first) else name)
    if scope.is_own(url):
        return scope, None
    moved_to = site_name(first.url)
    if moved_to is None:
        raise FetchError("it leads to a malformed address", Cause.RULE)
    return Scope(moved_to), moved_to


def spellings(address: str) -> Iterator[URL]:
    """The address as given, then with the other scheme, then with or without `www.`."""
    is_bare = address.startswith("//")
    text = "https:" + address if is_bare else address
    url = URL(text)
    if spelt := http_url(text):
        url = URL(f"{url.scheme}://{url.raw_authority}{spelt.raw_path_qs}", encoded=True)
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


async def _arrive(fetcher: Fetcher, url: URL, scope: Scope | None, render: Render | None) -> Page:
    wanted = Wanted.HTML if url.raw_path == "/" else Wanted.HTML | Wanted.PDF

    async def read(url: URL) -> Page:
        page = await fetcher.page(url, _check_destination, wanted, retry=True)
        if render is None or not is_shell(page) or forwarding_address(page):
            return page
        with fetcher.on_any_host():
            return await render(page, fetcher)

    try:
        page = await read(url)
    except FetchError as error:
        if scope is None or error.cause != Cause.GONE or url == scope.home(url):
            raise
        page = await read(scope.home(url))
    for _ in range(_MAX_FORWARDS):
        onward = forwarding_address(page)
        if onward is None or ((flaw := flaw_of(page)) and flaw.replaces_site):
            break
        _check_destination(URL(page.url), onward)
        page = await read(onward)
    return page


def _is_final(error: FetchError) -> bool:
    """Whether the site has given its answer. To try another spelling after a refusal would be to get round it."""
    is_ruled_out = error.cause == Cause.RULE and error.status != Status.EMPTY
    return is_ruled_out or error.status == Status.BLOCKED or error.cause == Cause.NO_TIME


def _is_servers_default(page: Page) -> bool:
    """A server that was set up for `www.` alone shows such a page for the bare domain."""
    flaw = flaw_of(page)
    return flaw is not None and (flaw in (NOT_FOUND, HOSTS_PAGE) or flaw.status == Status.EMPTY)


def _fall_back_note(address: str, page: Page, errors: list[FetchError]) -> Iterator[str]:
    """Many sites have no HTTPS at all. That is noted only if the user asked for it."""
    telling = [error for error in errors if error.cause == Cause.CERTIFICATE or address.startswith("https:")]
    if telling and page.url.startswith("http:"):
        yield f"read over plain HTTP, because HTTPS failed: {telling[0].reason}"


def _is_page_taken_for_folder(name: str, first: Page) -> bool:
    """`localhost:8000/start` may be either. A folder redirects to `start/`, or has links into itself."""
    if "/" not in name or site_name(first.url) != name.partition("/")[0]:
        return False
    scope, url = Scope(name), URL(first.url, encoded=True)
    links = (http_url(first.resolve(link.href)) for link in first.links[:_LINKS_CHECKED])
    return scope.is_own(url) and not any(
        link and scope.is_own(link) and page_key(link) != page_key(url) for link in links
    )


def _check_destination(source: URL, url: URL) -> None:
    host = url.raw_host or ""
    if without_www(host) == without_www(source.raw_host or ""):
        return
    if is_parking_service(host):
        raise FetchError(f"it redirects to {without_www(host)}, which parks domains", Cause.RULE, Status.PARKED)
    if is_platform(host):
        raise FetchError(f"it redirects to {site_name(str(url))}", Cause.RULE, Status.NOT_A_SITE)


def _informativeness(error: FetchError) -> tuple[bool, bool, bool]:
    has_answered = error.cause not in (*_NO_SUCH_NAME, *_NO_CONNECTION)
    return has_answered, error.cause == Cause.CERTIFICATE, error.temporary and error.cause != Cause.NAME
