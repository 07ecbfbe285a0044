"""What becomes of a site's stored pages. Each stays until it is really read again or is gone for good."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from yarl import URL

from minerador.page.page import Page
from minerador.page.site import path_of
from minerador.sources.crawler.urls import PageKey, Scope, http_url, page_key
from minerador.sources.limits import MAX_REDIRECTS
from minerador.sources.stand_ins import BRIEF_TEXT, SHORT_TEXT, gives_contact, speaks_of_outage

_SHRUNK = 4
"""A page with less than one part in so many of its earlier text has lost it."""
_MUCH, _MOSTLY = 0.5, 0.9


class Refresh:
    """On a first crawl there are no stored pages."""

    def __init__(self, previous: Sequence[Page] = ()) -> None:
        urls = ((http_url(page.url), page) for page in previous)
        self.pages = {url: page for url, page in urls if url}
        self._stored = {page_key(url): page for url, page in self.pages.items()}
        self._read: dict[PageKey, Page] = {}
        self._gone: set[PageKey] = set()
        self._redirects: dict[PageKey, tuple[URL, bool]] = {}
        self._linked: set[PageKey] = set()

    def stored(self, url: URL) -> Page | None:
        return self._stored.get(page_key(url)) if self._stored else None

    def read(self, page: Page) -> None:
        self._read[_key(page)] = page

    def linked(self, url: URL) -> None:
        self._linked.add(page_key(url))

    def gone(self, url: URL) -> None:
        self._gone.add(page_key(url))

    def redirected(self, url: URL, onward: URL, *, for_good: bool) -> None:
        if page_key(url) != page_key(onward):
            self._redirects[page_key(url)] = onward, for_good

    def was_redirected(self, url: URL) -> bool:
        return page_key(url) in self._redirects

    def is_led_astray(self, first: Page, scope: Scope) -> bool:
        """Whether a redirect that is not for good led to another site unlike ours, such as its host's notice."""
        if not self.pages or any(map(scope.has_file, self.pages)):
            return False
        is_for_good = next((for_good for onward, for_good in self._redirects.values() if scope.covers(onward)), False)
        return not is_for_good and not _keeps_its_words(next(iter(self.pages.values())), first, _MUCH)

    def strike_stand_ins(self) -> list[Page]:
        """The pages that look like a fault beside their stored selves, in whatever words. They count as unread."""
        answered = ((old, self._answer_for(key)) for key, old in self._stored.items())
        changes = [(old, new) for old, new in answered if new and _is_html(new) and _is_html(old)]
        struck = [new for old, new in changes if _turned_bare(old, new) or _turned_to_excuse(old, new)]
        struck += (*_turned_alike(changes), *_turned_alike_in_their_frames(changes))
        if len(self._read) == 1 and len(self._gone.intersection(self._stored)) > 1:
            struck += (new for old, new in changes if _is_emptied(old, new))
        bodies = {page.body for page in struck}
        self._read = {key: page for key, page in self._read.items() if page.body not in bodies}
        return struck

    def _answer_for(self, key: PageKey) -> Page | None:
        """What came in a page's place, unless the site sent us on to it for good or to a page that we know."""
        if key in self._read or key not in self._redirects:
            return self._read.get(key)
        is_deliberate = self._redirects[key][1] or self._end(key) in self._stored
        return None if is_deliberate else self._read.get(self._end(key))

    def left_over(self, scope: Scope) -> dict[URL, Page]:
        """The stored pages that nothing has replaced."""
        return {url: page for url, page in self.pages.items() if not self._is_settled(page_key(url), scope)}

    def _is_settled(self, key: PageKey, scope: Scope) -> bool:
        onward, for_good = self._redirects.get(key, (None, False))
        has_left = onward is not None and for_good and not scope.covers(onward)
        if onward is not None and not for_good and key in self._linked:
            instead = self._read.get(self._end(key))
            if not (instead and path_of(str(onward)) and _keeps_its_words(self._stored[key], instead, _MUCH)):
                return False  # The site still offers the page, and sends us elsewhere for now.
        return has_left or self._end(key) in self._read or self._end(key) in self._gone

    def _end(self, key: PageKey) -> PageKey:
        for _ in range(MAX_REDIRECTS):
            if key in self._read or key not in self._redirects:
                break
            key = page_key(self._redirects[key][0])
        return key


def _turned_alike(changes: Iterable[tuple[Page, Page]]) -> Iterable[Page]:
    """Short pages that now say the same, though they differed and none of them said it before."""
    by_wording: defaultdict[tuple[str, ...], list[tuple[Page, Page]]] = defaultdict(list)
    for old, new in changes:
        if _is_short(old, new):
            by_wording[_wording(new)].append((old, new))
    for wording, group in by_wording.items():
        before = {_wording(old) for old, _ in group}
        if len(before) > 1 and wording not in before and not any(_is_still_home(old, new) for old, new in group):
            yield from (new for _, new in group)


def _turned_alike_in_their_frames(changes: Sequence[tuple[Page, Page]]) -> Iterable[Page]:
    """Most pages keep their own heading, and have one short notice in the place of what each said."""
    by_notice: defaultdict[frozenset[str], dict[frozenset[str], Page]] = defaultdict(dict)
    for old, new in changes:
        if _is_short(old, new) and not _keeps_its_words(old, new):
            before, now = (
                frozenset(line.text for line in page.lines if line.element.tag != "h1") for page in (old, new)
            )
            by_notice[now - before][before - now] = new
    for notice, pages in by_notice.items():
        if notice and len(set(map(_wording, pages.values()))) > max(1, len(changes) / 2):
            yield from pages.values()


def _is_short(old: Page, new: Page) -> bool:
    return len(new.text) < max(SHORT_TEXT, len(old.text) // 2)


def _is_still_home(old: Page, new: Page) -> bool:
    """Some servers answer for every removed page with the home page."""
    return not path_of(old.url) and _keeps_its_words(old, new)


def _turned_to_excuse(old: Page, new: Page) -> bool:
    """Whether a notice of maintenance has taken the content's place inside the site's usual frame."""
    return speaks_of_outage(new) and not speaks_of_outage(old) and not _keeps_its_words(old, new)


def _is_emptied(old: Page, new: Page) -> bool:
    """For the one page that is left, as when a site's files are lost and the server lists an empty folder."""
    return len(new.text) <= BRIEF_TEXT and not gives_contact(new) and not _keeps_its_words(old, new)


def _keeps_its_words(old: Page, new: Page, share: float = _MOSTLY) -> bool:
    words = set(_wording(old))
    return len(words.intersection(_wording(new))) >= share * len(words)


def _turned_bare(old: Page, new: Page) -> bool:
    """Whether the page has lost its title and the site's frame, and says next to nothing."""
    if (
        new.body == old.body
        or len(new.text) > BRIEF_TEXT
        or new.links
        or new.title == old.title != ""
        or gives_contact(new)
    ):
        return False
    return len(new.text) * _SHRUNK < len(old.text) or bool(old.links and new.title != old.title)


def _wording(page: Page) -> tuple[str, ...]:
    """Error pages differ in their time, their request's number and the path asked for."""
    return tuple(word for word in page.text.split() if "/" not in word and not any(map(str.isdigit, word)))


def _is_html(page: Page) -> bool:
    return not page.is_pdf and page.feed is None


def _key(page: Page) -> PageKey:
    return page_key(URL(page.url, encoded=True))
