"""The schema.org items that describe the company itself, and not an author, a brand, a client or the web agency."""

from collections.abc import Iterator

from minerador.fields.claim import Reading
from minerador.fields.name.domain import host_of, label_of
from minerador.fields.name.value import core_words, squash
from minerador.page.markup import Item
from minerador.page.page import Page

_ORGANIZATION_TYPES = tuple(
    "Organization Organisation Business Corporation Company Store Shop Agency Agent Contractor Establishment "
    "Restaurant Salon Clinic Dealer Repair Office Center School Hotel Dentist Attorney Service".split()
)
_OTHER_TYPES = frozenset(("Person", "Place", "Event", "Product", "Offer", "Service", "PostalAddress", "ContactPoint"))
_STAFF_ROLES = ("employee", "employees", "founder", "founders")
_GIVEN_BY_STAFF = ("telephone", "faxNumber", "email")
_OWN_ROLES = frozenset(
    "publisher provider seller mainEntity about department subOrganization location contactPoint address offers "
    "copyrightHolder isPartOf hasPOS branchOf hiringOrganization".split()
)


def own_organizations(reading: Reading) -> dict[Page, list[Item]]:
    """Those of each page that has markup. Ask for them with `reading.once`."""
    return {page: _own_organizations(page, reading.site) for page in reading.pages if page.items}


def own_texts(reading: Reading, name: str) -> Iterator[tuple[Page, str]]:
    """Each distinct value of a property on the company, its contact points, its addresses and its staff."""
    seen = set()
    for page, item in reading.once(_own_parts):
        for text in item.texts(name) if name in item.properties else ():
            if text not in seen and (name in _GIVEN_BY_STAFF or "Person" not in item.types):
                seen.add(text)
                yield page, text


def _own_parts(reading: Reading) -> list[tuple[Page, Item]]:
    parts = []
    for page, own in reading.once(own_organizations).items():
        parts += [(page, p) for item in own for p in (item, *item.children("contactPoint"), *item.children("address"))]
        parts += [(page, person) for item in own for role in _STAFF_ROLES for person in item.children(role)]
        names = {None, *(item.text("name") for item in own)}
        parts += [(page, item) for item in page.items if "worksFor" in item.properties and _works_for(item, names)]
    return parts


def _works_for(person: Item, names: set[str | None]) -> bool:
    """An employer that is only a text is an `@id` which another page describes."""
    employers = [employer.text("name") for employer in person.children("worksFor")] or [None]
    return not person.parent and not names.isdisjoint(employers)


def _own_organizations(page: Page, site: str) -> list[Item]:
    found = [item for item in page.items if _is_organization(item) and _has_own_role(item)]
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
    label, title = label_of(site), squash(page.title)
    name = squash(" ".join(core_words(organization.text("name") or "")[:2]))
    is_kin = label in name + squash(home) or name in title or label_of(home) in title
    return len(label) > 3 and label in title and not is_kin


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
