"""Finds the company that a row stands for, and the other sites of that firm."""

from collections import defaultdict
from dataclasses import dataclass

from minerador.enriching.given import Entry
from minerador.fields.name.value import name_key
from minerador.knowledge.firms import firm_keys
from minerador.ontology import Ontology
from minerador.page.site import Status
from minerador.record.company import Company
from minerador.record.xml import from_xml
from minerador.sources.lists import why_unusable
from minerador.store.reader import status_of
from minerador.store.store import Store

UNMATCHED = "unmatched"

_IDENTIFYING = ("site", "name", "legal_name", "country", "addresses", "tax_ids")
_MOST_NAMED = 5


@dataclass(frozen=True)
class Match:
    status: str
    reason: str | None = None
    company: Company | None = None
    same_firm: tuple[str, ...] = ()


class Directory:
    """Every company of the knowledge base, by name and by firm."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._by_name: dict[str, set[str]] = defaultdict(set)
        self._by_firm: dict[str, set[str]] = defaultdict(set)
        # Products and evidence are most of a record, and are left unread.
        ontology = Ontology(tuple(map(store.ontology().field, _IDENTIFYING)))
        for (xml,) in store.database.execute("SELECT xml FROM records"):
            company = from_xml(xml, ontology)
            for name in filter(None, (company.name, company.legal_name)):
                self._by_name[name_key(name)].add(company.site)
            for key in firm_keys(company):
                self._by_firm[key].add(company.site)

    def match(self, entry: Entry) -> Match:
        if target := entry.target:
            how = None if target in entry.targets else "found by the e-mail address"
            others = [other.name for other in entry.targets if other.name != target.name and other.url]
            return self._of_site(target.name, how, f"the row also names {', '.join(others)}" if others else None)
        status, cause = _why_no_site(entry)
        if not entry.names:
            return Match(status, cause)
        sites = sorted({site for name in entry.names if (key := name_key(name)) for site in self._by_name.get(key, ())})
        if len(sites) == 1:
            return self._of_site(sites[0], "matched by name")
        some = ", ".join(sites[:_MOST_NAMED])
        outcome = f"{len(sites)} known companies have this name: {some}" if sites else "no known company has this name"
        return Match(UNMATCHED, f"{cause}, and {outcome}")

    def _of_site(self, site: str, *remarks: str | None) -> Match:
        row = self._store.find_row(site)
        if row is None:
            return Match(UNMATCHED, f"{site} is blocked" if self._store.is_blocked(site) else f"{site} was not mined")
        reason = "; ".join(filter(None, (*remarks, status_of(row).reason))) or None
        if not (company := next((each for _, each in self._store.records([row["same_as"] or row["id"]])), None)):
            return Match(row["status"], reason)
        others = {other for key in firm_keys(company) for other in self._by_firm[key]} - {company.site}
        return Match(row["status"], reason, company, tuple(sorted(others)))


def _why_no_site(entry: Entry) -> tuple[str, str]:
    if refusal := next((target.refusal for target in entry.targets), None):
        return refusal
    if entry.emails:
        return UNMATCHED, f"{entry.emails[0].partition('@')[2]} is a mail provider"
    return Status.INVALID, why_unusable(entry.written_site)
