"""What the user's sheet already says: its header, and each row's site, name and contacts."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import chain, pairwise
from pathlib import Path

from minerador.domains import own_labels, registered_domain
from minerador.errors import MineradorError
from minerador.fields.email.value import find_emails
from minerador.sources.lists import SAMPLE_ROWS, entries, list_layout, no_column
from minerador.sources.target import Target, address_target
from minerador.sources.url_column import Layout, addresses_in, is_url_heading
from minerador.tables.reading import HEADER_SEARCH_ROWS, Sample, read_samples, warn_of_other_sheets
from minerador.tables.row import Row, Warn
from minerador.text import fold
from minerador.words import cues, words_of

# In this order, since `E-mail address` is no street, and `City/State/Zip` starts with the town.
_CONTACT_ROLES = ("email", "phone", "city", "postcode", "street")
_LONGEST_HEADING = 5
_NOT_KNOWN = re.compile(r"\W*(?:n\W?[ad]|none|null|unknown)?\W*", re.I)


@dataclass(frozen=True)
class Entry:
    """A row of data."""

    line: int
    written_site: str
    targets: list[Target]
    cells: dict[str, list[str]]
    """Its filled cells by role: `company`, `name`, `email`, `phone`, `street`, `number`, `city` or `postcode`."""

    def texts(self, role: str) -> list[str]:
        return self.cells.get(role, [])

    @property
    def names(self) -> list[str]:
        """Beside a company's column, `Name` is a person's."""
        return self.texts("company") or self.texts("name")

    @property
    def emails(self) -> list[str]:
        return [found.address for text in (self.written_site, *self.texts("email")) for found in find_emails(text)]

    @property
    def target(self) -> Target | None:
        """The row's own site, or else the domain of its e-mail address."""
        domains = (registered_domain(address.partition("@")[2]) for address in self.emails)
        by_email = (address_target(domain) for domain in domains if not _is_mail_provider(domain))
        return next((target for target in chain(self.targets, by_email) if target and target.url), None)


@dataclass(frozen=True)
class Given:
    sheet: str
    header: Row | None
    roles: frozenset[str]
    entries: list[Entry]


def read_given(path: Path, sheet: str | None, url_column: str | None, warn: Warn) -> Given:
    """From the sheet named; else from the first with sites, or failing that with e-mail addresses or names."""
    samples = read_samples(path, SAMPLE_ROWS, warn)
    choice = [sample for sample in samples if sheet is None or fold(sample.sheet) == fold(sheet)]
    if not choice:
        held = ", ".join(repr(sample.sheet) for sample in samples if sample.sheet) or "none"
        raise MineradorError(f"{path} has no sheet {sheet!r} with rows; it has {held}")
    with_sites = ((sample, list_layout(path, sample.start, url_column)) for sample in choice)
    without = ((sample, _layout_without_sites(sample.start)) for sample in choice if not url_column)
    for sample, layout in chain(with_sites, without):
        if layout:
            if sheet is None:
                warn_of_other_sheets(path, samples, sample, lambda text: warn(f"{text}; --sheet chooses another"))
            return _given(path, sample, layout, warn)
    hint = "" if url_column else ", or give a column the heading Company or E-mail"
    raise MineradorError(f"{no_column(path, choice[0].start, url_column)}{hint}")


def _given(path: Path, sample: Sample, layout: Layout, warn: Warn) -> Given:
    roles = _roles(layout.header) if layout.header else {}

    def entry(row: Row) -> Entry:
        cells = defaultdict(list)
        for column, text in enumerate(row.cells):
            may_be_email = not layout.header or layout.header.cell(column) in cues("columns.contact")
            role = "email" if may_be_email and "@" in text else roles.get(column)
            if role and not _NOT_KNOWN.fullmatch(text):
                cells[role].append(text)
        targets = list(filter(None, map(address_target, addresses_in(row, layout.column))))
        return Entry(row.number, "" if layout.column in roles else row.cell(layout.column), targets, dict(cells))

    rows = entries(path, layout, chain(sample.start, sample.rest), warn)
    return Given(sample.sheet, layout.header, frozenset(roles.values()), list(map(entry, rows)))


def _layout_without_sites(start: list[Row]) -> Layout | None:
    usual = Counter(row.filled for row in start).most_common(1)[0][0]
    # A title may be a heading's word too, so full rows go first.
    for row in sorted(start[:HEADER_SEARCH_ROWS], key=lambda row: row.filled < usual):
        if keys := [column for column, role in _roles(row).items() if role in ("email", "company", "name")]:
            return Layout(keys[0], row, row.number + 1)
    mailed = ((row, column) for row in start for column, text in enumerate(row.cells) if any(find_emails(text)))
    if first := next(mailed, None):
        above = start[: start.index(first[0])]
        return Layout(first[1], above[-1] if above else None, first[0].number)
    return None


def _roles(header: Row) -> dict[int, str]:
    """The columns of an earlier run are the sites' word, not the user's."""
    names = [heading.partition(" (found")[0] for heading in header.cells]
    starts = (at for at, pair in enumerate(pairwise(names)) if pair == ("Status", "Reason"))
    ours = {
        column for at in starts if "Source date" in names[at:] for column in range(at, names.index("Source date", at))
    }
    return {at: role for at, heading in enumerate(header.cells) if at not in ours and (role := _role(heading))}


def _role(heading: str) -> str | None:
    words = words_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))
    if len(words) > _LONGEST_HEADING or "@" in heading:
        return None
    if heading in cues("columns.number"):
        return "number"
    role = next((role for role in _CONTACT_ROLES if cues(f"columns.{role}").among(words)), None)
    if (is_url_heading(heading) and role in (None, "street")) or cues("columns.not_contacts").among(words):
        return None
    company, name = cues("columns.company"), cues("columns.name")
    if heading in company or (company.among(words) and name.among(words)):
        return "company"
    return "name" if heading in name else role


def _is_mail_provider(domain: str) -> bool:
    return any(label in cues("email.public_domains") for label in own_labels(domain))
