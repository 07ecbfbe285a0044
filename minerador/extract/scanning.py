"""Quick ways to the parts of a page that may speak of the company: certain lines, and its own markup."""

import re
from collections import Counter
from collections.abc import Iterator
from urllib.parse import urlsplit

from minerador.extract.claim import Reading
from minerador.page.lines import Line
from minerador.page.markup import Item
from minerador.page.page import Page
from minerador.values.cues import cues
from minerador.values.name import squash

MAX_LINE_LENGTH = 5_000
MAX_LINES_PER_PAGE = 2_000

_MAIL_DOMAIN = re.compile(r"@(?<=\w@)([\w-]{1,63}(?:\.[\w-]{1,63}){1,4})")
_ORGANIZATION_TYPE = re.compile(
    r"(?:Organi[sz]ation|Business|Corporation|Company|Store|Shop|Agency|Agent|Contractor|Establishment|Restaurant"
    r"|Salon|Clinic|Dealer|Repair|Office|Center|School|Hotel|Dentist|Attorney|\wService)$"
)
_OTHER_TYPES = frozenset(("Person", "Place", "Event", "Product", "Offer", "Service", "PostalAddress", "ContactPoint"))
_OWN_ROLES = frozenset(
    "publisher provider seller mainEntity about department subOrganization location contactPoint address offers "
    "copyrightHolder isPartOf hasPOS branchOf hiringOrganization".split()
)


def lines_matching(page: Page, sign: re.Pattern[str]) -> Iterator[Line]:
    """The lines in which a pattern is found. One search of the whole text costs less than one for each line."""
    text, position, number = page.text, 0, 0
    for _ in range(MAX_LINES_PER_PAGE):
        if not (match := sign.search(text, position)):
            return
        number += text.count("\n", position, match.start())
        if len(page.lines[number].text) <= MAX_LINE_LENGTH:
            yield page.lines[number]
        if (position := text.find("\n", match.start())) < 0:
            return


def line_at(page: Page, number: int) -> Line | None:
    """The line of a link or an image, which may stand after the last text."""
    return page.lines[min(number, len(page.lines) - 1)] if page.lines else None


def own_organizations(page: Page, reading: Reading) -> list[Item]:
    """The items that describe the company itself, and not an author, a brand, a client or the web agency."""
    found = [item for item in page.items if _is_organization(item) and _has_own_role(item)]
    if len(found) < 2:
        return found
    hosts = {host_of(f"//{reading.site}"), host_of(page.meta.get("og:url", ""))} - {""}
    homes = [host_of(item.text("url") or "") for item in found]
    if hosts.isdisjoint(homes):
        return found
    return [item for item, home in zip(found, homes, strict=True) if not home or home in hosts]


def own_texts(page: Page, reading: Reading, name: str) -> Iterator[str]:
    """The values of a schema.org property on the company's own items, their contact points and their addresses."""
    for organization in own_organizations(page, reading):
        for item in (organization, *organization.children("contactPoint"), *organization.children("address")):
            yield from item.texts(name)


def domain_labels(reading: Reading) -> tuple[str, ...]:
    """The telling parts of the site's address, and of the domains that its pages and its mail give as their own."""
    host, _, path = reading.site.partition("/")
    hosts = [host.partition(":")[0]]
    for page in reading.pages[:1]:
        hosts.append(host_of(page.meta.get("og:url", "")))
    mail = Counter(domain for page in reading.pages[:3] for domain in _MAIL_DOMAIN.findall(page.text))
    hosts += [domain.lower() for domain, _ in mail.most_common(1)]
    parts = [*(part for host in hosts for part in host.split(".")[:-1] or [host]), *path.split("/")]
    common = cues("name.shared_labels", "email.public_domains", "email.placeholder_domains", "owner.vendors")
    labels = [squash(part).decode() for part in parts if part not in common]
    return tuple(dict.fromkeys(label for label in labels if len(label) > 1 and not label.isdigit()))


def host_of(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""


def _is_organization(item: Item) -> bool:
    if any(map(_ORGANIZATION_TYPE.search, item.types)):
        return True
    has_contacts = "address" in item.properties or "telephone" in item.properties
    return has_contacts and bool(item.types) and _OTHER_TYPES.isdisjoint(item.types)


def _has_own_role(item: Item) -> bool:
    while item.parent:
        if item.role not in _OWN_ROLES or any(kind.endswith(("Event", "Review")) for kind in item.parent.types):
            return False
        item = item.parent
    return True
