"""The new columns, and a row's cells in them."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from itertools import count
from typing import Any

from minerador.enriching import agreement
from minerador.enriching.given import Entry, Given
from minerador.enriching.matching import Match
from minerador.export.sheet import field_cell
from minerador.fields.address.value import Address
from minerador.ontology import Field
from minerador.record.company import Company
from minerador.text import fold

_ADDRESS_PARTS = ("street", "complement", "district", "city", "region", "postcode")
_CHECKS: dict[str, tuple[Sequence[str], Callable[[Entry, Company], str | None]]] = {
    "Phone agrees": (("phone",), agreement.phone_agrees),
    "E-mail agrees": (("email",), agreement.email_agrees),
    "Address agrees": (agreement.ADDRESS_ROLES, agreement.address_agrees),
}


def headings(given: Given, fields: Sequence[Field]) -> list[str]:
    """None repeats one of the user's, which would confuse any program that reads the sheet."""
    ours = [name for name, _ in new_cells(given, fields, Entry(0, "", [], {}), Match(""))]
    return _distinct(ours, {fold(heading) for heading in given.header.cells} if given.header else set())


def new_cells(given: Given, fields: Sequence[Field], entry: Entry, match: Match) -> list[tuple[str, Any]]:
    company = match.company or Company("")
    branch = agreement.branch_meant(entry, company) or Address()
    phone, email = branch.phone or next(iter(company.phones), None), next(iter(company.emails), None)
    page, day = _source(company, [phone, str(branch), email, company.name])
    return [
        ("Status", match.status),
        ("Reason", match.reason),
        ("Company", company.name),
        *((part.capitalize(), getattr(branch, part)) for part in _ADDRESS_PARTS),
        ("Country", branch.country or company.country),
        ("Phone", phone),
        ("E-mail", email),
        ("Industry", company.industry),
        *((field.label, field_cell(field, company)) for field in fields),
        *(
            (name, check(entry, company) if match.company else None)
            for name, (roles, check) in _CHECKS.items()
            if not given.roles.isdisjoint(roles)
        ),
        ("Mined as", company.site or None),
        ("Same firm", "; ".join(match.same_firm) or None),
        ("Source page", page),
        ("Source date", day),
    ]


def _source(company: Company, shown: Iterable[str | None]) -> tuple[str | None, date | None]:
    """Of the first of these values that was read from a page."""
    read = {each.value: each for each in company.evidence if each.page}
    source = next((read[value] for value in shown if value in read), next(iter(read.values()), None))
    if source is None:
        return None, None
    try:
        return source.page, date.fromisoformat((source.fetched_at or "").partition("T")[0])
    except ValueError:
        return source.page, None


def _distinct(names: list[str], taken: set[str]) -> list[str]:
    distinct = []
    for name in names:
        tries = (name if not n else f"{name} (found)" if n == 1 else f"{name} (found {n})" for n in count())
        distinct.append(next(each for each in tries if fold(each) not in taken))
        taken.add(fold(distinct[-1]))
    return distinct
