"""Quick ways to the parts of a page that may speak of the company: certain lines, and its own markup."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import wraps
from itertools import islice
from typing import TypeVar
from weakref import WeakKeyDictionary

from minerador.fields.claim import Reading
from minerador.fields.email.value import is_placeholder
from minerador.fields.name.value import core_words, squash
from minerador.page.lines import Line, Link
from minerador.page.markup import Item
from minerador.page.page import Page
from minerador.page.site import path_of
from minerador.text import tidy
from minerador.words import cues

MAX_LINE_LENGTH = 10_000
MAX_PAGES_PER_VALUE = 3
MAX_LINK_TEXT = 200
MAX_LINK_PIECES = 16
MAX_CHARACTERS_PER_PAGE = 250_000
MAX_ORGANIZATIONS = 2000

Result = TypeVar("Result")

_LONG_NUMBER = re.compile(
    r"""[0-9](?:
        (?:[ ().\-‐-―−/·•]{0,4}\d){6}
      | \d\d[).-]\ ?(?:\d{3}[ .-])?[\dA-Z-]{0,3}[A-Z]{2}    # 800-NEW-TIRE
      | 3(?<=13)(?:\ \d\d\ \d\d|\d\ \d{3})\b                  # Australia's 13 28 74
      | \d[A-Z]{5}\d{4} | \d(?<=/[\dA-Z]{4}-\d\d) )         # a GSTIN, a CNPJ with letters
    """,
    re.VERBOSE,
)
_HOST = re.compile(r"(?:[A-Za-z]+:)?//([^/:?#]*)")
_MAIL_DOMAIN = re.compile(r"@(?<=\w@)([\w-]{1,63}(?:\.[\w-]{1,63}){1,4})")
_ORGANIZATION_TYPES = tuple(
    "Organization Organisation Business Corporation Company Store Shop Agency Agent Contractor Establishment "
    "Restaurant Salon Clinic Dealer Repair Office Center School Hotel Dentist Attorney Service".split()
)
_OTHER_TYPES = frozenset(("Person", "Place", "Event", "Product", "Offer", "Service", "PostalAddress", "ContactPoint"))
_STAFF_ROLES = ("employee", "employees", "founder", "founders")
_OWN_ROLES = frozenset(
    "publisher provider seller mainEntity about department subOrganization location contactPoint address offers "
    "copyrightHolder isPartOf hasPOS branchOf hiringOrganization".split()
)


def once_per_page(read: Callable[[Page, str], Result]) -> Callable[[Page, str], Result]:
    """Shares a reading of a site's page among the extractors. It is forgotten with the page."""
    results: WeakKeyDictionary[Page, tuple[str, Result]] = WeakKeyDictionary()

    @wraps(read)
    def shared(page: Page, site: str) -> Result:
        known = results.get(page)
        if known is None or known[0] != site:
            known = results[page] = site, read(page, site)
        return known[1]

    return shared


def lines_matching(page: Page, sign: re.Pattern[str]) -> Iterator[Line]:
    """The lines in which a pattern is found. One search of the whole text costs less than one for each line."""
    text, position, number, budget = page.text, 0, 0, MAX_CHARACTERS_PER_PAGE
    while budget > 0 and position >= 0 and (match := sign.search(text, position)):
        number += text.count("\n", position, match.start())
        line = page.lines[number]
        if len(line.text) <= MAX_LINE_LENGTH:
            budget -= len(line.text)
            yield line
        position = text.find("\n", match.start())


@once_per_page
def numbered_lines(page: Page, site: str) -> list[Line]:
    """The lines that may hold a telephone number or a tax number."""
    return list(lines_matching(page, _LONG_NUMBER))


@once_per_page
def squashed_text(page: Page, site: str) -> bytes:
    return squash(page.text)


def speaks_of_company(page: Page, reading: Reading) -> bool:
    """Whether a page deserves the costlier searches: the home page, and those on contacts, staff or legal matters."""
    return page is reading.pages[0] or _is_named_for_company(page, reading.site)


@once_per_page
def _is_named_for_company(page: Page, site: str) -> bool:
    name = f"{path_of(page.url)} {page.title[:60]}"
    topics = cues("description.about_page", "owner.legal_page", "owner.staff_page")
    return "onta" in name.lower() or topics.found_in(name)


class Repeats:
    """Passes over what recurs on a site's pages, as a footer does, once more pages would add nothing to a value."""

    def __init__(self) -> None:
        self._pages: dict[Hashable, set[Page]] = defaultdict(set)

    def is_spent(self, key: Hashable, page: Page) -> bool:
        pages = self._pages[key]
        if len(pages) < MAX_PAGES_PER_VALUE:
            pages.add(page)
        return page not in pages

    def first_links(self, links: Iterable[Link], page: Page) -> Iterable[Link]:
        """A page's first link to each target that is not spent."""
        first: dict[str, Link] = {}
        for link in links:
            if not self.is_spent(link.href, page):
                first.setdefault(link.href, link)
        return first.values()


def shown_text(link: Link) -> str:
    """The start of a link's text. An unclosed link can hold the whole page."""
    return tidy("".join(piece[:MAX_LINK_TEXT] for piece in islice(link.element.itertext(), MAX_LINK_PIECES)))


def line_up_to(link: Link, page: Page) -> Line | None:
    """The line of a link, cut where the link starts. None for an icon or a button that stands on no line."""
    text = shown_text(link)[:20]
    for line in reversed(page.lines[max(0, link.line - 1) : link.line + 1]):
        if text and (position := line.text.find(text, 0, MAX_LINE_LENGTH)) >= 0:
            return line._replace(text=line.text[:position])
        if (
            not text
            and line.element.tag in ("p", "li", "td", "div", "footer")
            and line.element is link.element.getparent()
        ):
            return line
    return None


@once_per_page
def own_organizations(page: Page, site: str) -> list[Item]:
    """The items that describe the company itself, and not an author, a brand, a client or the web agency."""
    found = [item for item in page.items if _is_organization(item) and _has_own_role(item)][:MAX_ORGANIZATIONS]
    if not found:
        return found
    hosts = {host_of(f"//{site}"), host_of(page.meta.get("og:url", ""))} - {""}
    homes = [host_of(item.text("url") or "") for item in found]
    at_home = not hosts.isdisjoint(homes)
    return [
        item
        for item, home in zip(found, homes, strict=True)
        if not home or home in hosts or not (at_home or _is_a_stranger(item, home, page, site))
    ]


def _is_a_stranger(organization: Item, home: str, page: Page, site: str) -> bool:
    """A company may have two domains, but then its name or its other domain has something of this site."""
    label, title = label_of(site).encode(), squash(page.title)
    name = squash(" ".join(core_words(organization.text("name") or "")[:2]))
    is_kin = label in name + squash(home) or name in title or label_of(home).encode() in title
    return len(label) > 3 and label in title and not is_kin


def own_texts(page: Page, reading: Reading, name: str) -> list[str]:
    """The values of a schema.org property on the company's own items, their contact points and their addresses."""
    if not page.items:
        return []
    return [text for item in _own_parts(page, reading.site) if name in item.properties for text in item.texts(name)]


def staff_texts(page: Page, reading: Reading, name: str) -> list[str]:
    """The values of a schema.org property on the people whom the markup says to work for the company."""
    people = [item for item in page.items if name in item.properties and "Person" in item.types]
    return [
        text
        for person in people
        if _works_for(person, own_organizations(page, reading.site))
        for text in person.texts(name)
    ]


@once_per_page
def _own_parts(page: Page, site: str) -> list[Item]:
    own = own_organizations(page, site)
    return [part for item in own for part in (item, *item.children("contactPoint"), *item.children("address"))]


def _works_for(person: Item, own: list[Item]) -> bool:
    if person.parent:
        return person.parent in own and person.role in _STAFF_ROLES
    names = {None, *(organization.text("name") for organization in own)}
    return any(employer.text("name") in names for employer in person.children("worksFor"))


def site_labels(reading: Reading) -> tuple[str, ...]:
    """The telling part of the site's address, and of the address that its home page gives as its own."""
    host, _, path = reading.site.partition("/")
    declared = [host_of(page.meta.get("og:url", "")) for page in reading.pages[:1]]
    labels = [label_of(path.replace("/", ".") + ".") if path else label_of(host), *map(label_of, declared)]
    return tuple(dict.fromkeys(filter(None, labels)))


def domain_labels(reading: Reading) -> tuple[str, ...]:
    """The site's labels and, when its home page never spells them, that of its most shown e-mail domain."""
    labels = site_labels(reading)
    home = b"".join(squash(page.title) + squashed_text(page, reading.site) for page in reading.pages[:1])
    if any(label.encode() in home for label in labels):
        return labels
    mail = Counter(domain for page in reading.pages[:3] for domain in _MAIL_DOMAIN.findall(page.text))
    domains = [domain for domain, _ in mail.most_common(1) if not is_placeholder(f"info@{domain.lower()}")]
    own = [label for label in map(label_of, domains) if label and label not in cues("email.public_domains")]
    return (*labels, *own)


def label_of(host: str) -> str:
    """`harbortire` for `shop.harbor-tire.co.uk` and for `harbortire.wixsite.com`; empty if no part tells anything."""
    parts = host.partition(":")[0].split(".")
    common = cues("name.shared_labels", "owner.vendors")
    telling = [part for part in parts[:-1] or parts if part not in common and not part.isdigit() and len(part) > 1]
    return squash(telling[-1]).decode() if telling else ""


def host_of(url: str) -> str:
    host = _HOST.match(url)
    return host[1].lower().removeprefix("www.") if host else ""


def _is_organization(item: Item) -> bool:
    if any(kind.endswith(_ORGANIZATION_TYPES) and kind != "Service" for kind in item.types):
        return True
    has_contacts = "address" in item.properties or "telephone" in item.properties
    return has_contacts and bool(item.types) and _OTHER_TYPES.isdisjoint(item.types)


def _has_own_role(item: Item) -> bool:
    while item.parent:
        if item.role not in _OWN_ROLES or any(kind.endswith(("Event", "Review")) for kind in item.parent.types):
            return False
        item = item.parent
    return True
