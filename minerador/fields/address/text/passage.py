"""Finds where addresses begin and end in a few lines of text, by one country's rules."""

from collections.abc import Callable, Iterator, Sequence
from itertools import dropwhile, islice
from typing import NamedTuple

from minerador.fields.address.text.assembly import assemble, signs_of
from minerador.fields.address.text.grammar import Grammar, plain
from minerador.fields.address.text.locality import Locality, is_district_of, locality_of
from minerador.fields.address.text.pieces import AREAS, ENDINGS, STREETS, Kind, Piece
from minerador.fields.address.text.runs import extended, premises_before, with_lead
from minerador.fields.address.value import Address
from minerador.fields.weights import Signs
from minerador.places.countries import country_named

HEADING_LINES, MAX_HEADING_PIECES, MAX_HEADING_LENGTH = 2, 3, 50

Cutter = Callable[[str], list[tuple[Kind, str, bool]]]


class FoundAddress(NamedTuple):
    address: Address
    signs: Signs
    first_line: int
    last_line: int

    @property
    def is_credible(self) -> bool:
        """A numbered street is, even with too little around it to stand alone."""
        return self.signs.are_enough or "numbered_street" in self.signs


class Passage:
    def __init__(self, lines: Sequence[str], grammar: Grammar, cut: Cutter) -> None:
        self.lines, self.grammar, self._cut = lines, grammar, cut
        self._taken: tuple[int, int] = (0, -1)
        """The line and the number of the last piece that an address has taken."""

    def addresses_at(self, line: int) -> Iterator[FoundAddress]:
        """The addresses that have their street, postcode or region on a line."""
        grammar = self.grammar
        for anchor in self._pieces(line):
            is_street = anchor.kind in STREETS or (anchor.kind is Kind.NUMBERED and _goes_unmarked(anchor, grammar))
            if anchor[:2] <= self._taken or not (is_street or anchor.kind in ENDINGS):
                continue
            if start := anchor if is_street else premises_before(anchor, self._before(anchor), grammar):
                run = extended(with_lead(start, self._before(start), grammar), self._after(start), grammar)
                found, last = self._address_of(run)
                if found.address.street and last[:2] >= anchor[:2]:
                    self._taken = last[:2] if found.is_credible else self._taken
                    yield found

    def _address_of(self, run: list[Piece]) -> tuple[FoundAddress, Piece]:
        locality = locality_of(run, self.grammar)
        run = _trimmed(run, locality)
        if above := self._town_above(run, locality):
            if locality.town and locality.town.is_known and self._heads_next(run, locality.town.piece):
                run = run[: run.index(locality.town.piece)] or run
            locality = locality_of(above, self.grammar)
        own = [piece for piece in run if not above or piece.kind is not Kind.REGION]
        address, kinds = assemble(own + above, locality, self.grammar)
        before = [piece.kind for piece in islice(self._before(run[0]), 2)]
        beside = before[:1] + [piece.kind for piece in islice(self._after(run[-1]), 1)]
        # Before the town, a country's name is that of a district: `Canadá, Cascavel - PR`.
        closing = run[-2:] if self.grammar.has("districts") else run
        named = next((country_named(piece.text) for piece in closing if piece.kind is Kind.COUNTRY), None)
        is_located = bool(address.city or address.postcode)
        signs = signs_of(address, kinds, run, locality, self.grammar, is_labelled=Kind.LABEL in before).plus(
            beside_contacts=is_located and Kind.CONTACT in beside and Kind.LABEL not in before,
            names_its_country=is_located and named == address.country,
            town_from_heading=bool(above),
        )
        if named not in (None, address.country) or (above and kinds.isdisjoint(_headed_kinds(above))):
            address = Address()
        return FoundAddress(address, signs, run[0].line, run[-1].line), run[-1]

    def _pieces(self, line: int, text: str | None = None) -> list[Piece]:
        return [Piece(line, number, *cut) for number, cut in enumerate(self._cut(text or self.lines[line]))]

    def _before(self, start: Piece) -> Iterator[Piece]:
        for line in range(start.line, self._taken[0] - 1, -1):
            yield from (piece for piece in reversed(self._pieces(line)) if self._taken < piece[:2] < start[:2])

    def _after(self, start: Piece) -> Iterator[Piece]:
        for line in range(start.line, len(self.lines)):
            yield from self._pieces(line)[start.number + 1 if line == start.line else 0 :]

    def _town_above(self, run: list[Piece], locality: Locality) -> list[Piece]:
        """The heading's town and region, for an address that has no town, or only what may be a district."""
        grammar, own, start, kinds = self.grammar, locality.town, run[0], [piece.kind for piece in run]
        is_open = not own or self._heads_next(run, own.piece)
        may_be_district = grammar.has("districts") and kinds.count(Kind.NAME) == 1 and Kind.POSTCODE not in kinds
        in_prose = start.glued or any(p.glued and p.kind is Kind.OTHER for p in islice(self._after(run[-1]), 1))
        if in_prose or not (is_open or may_be_district) or not (heading := self._heading(start)):
            return []
        # Where the address gives a region, the heading's town must lie in it.
        regions = [piece for piece in run if piece.kind is Kind.REGION and not (is_open and own)]
        heading = heading[:1] + regions if regions else heading
        town, region, _ = locality_of(heading, grammar)
        if not (town and town.is_known) or not own or is_open:
            return heading if town and town.is_known else []
        # A heading may be a state's or a metropolitan area's, so a town that fits it stays the town.
        city = grammar.town(town.name, region) if heading[0].kind is Kind.NAME else None
        is_branch = bool(grammar.phrase("branch").search(plain(self.lines[heading[0].line])))
        return heading if city and is_district_of(own.name, city, grammar, locality.region, is_branch=is_branch) else []

    def _heading(self, start: Piece) -> list[Piece]:
        """The nearest line that only names a town, as `Tulsa, OK`, `Our Tulsa Showroom` and `Sede di Bologna` do."""
        grammar = self.grammar
        allowed = (*AREAS, Kind.POSTCODE) if grammar.country.postcode_first else AREAS
        for line in range(start.line, max(self._taken[0], start.line - HEADING_LINES) - 1, -1):
            text = self.lines[line]
            if line < start.line and len(text) <= MAX_HEADING_LENGTH and grammar.phrase("branch").search(plain(text)):
                text = _without_branch_words(text, grammar)
            pieces = [piece for piece in self._pieces(line, text) if piece.kind is not Kind.LABEL and piece < start]
            if 0 < len(pieces) <= MAX_HEADING_PIECES and pieces[0][:2] > self._taken:
                town = all(piece.kind in allowed for piece in pieces) and locality_of(pieces, grammar).town
                if town and town.is_known:
                    return pieces
        return []

    def _heads_next(self, run: list[Piece], town: Piece) -> bool:
        """Whether what passed for the town may be the heading of the next address instead."""
        if town.number and town == run[-1]:
            # `Chicago: 200 Oak St | Naperville: 55 Elm St`
            return f"{town.text}:" in self.lines[town.line] and any(
                p.kind in STREETS for p in islice(self._after(town), 1)
            )
        if town.number or town.line in (run[0].line, len(self.lines) - 1):
            return False
        has_postcode = any(piece.kind is Kind.POSTCODE and piece.line >= town.line for piece in run)
        return not has_postcode and any(piece.kind in STREETS for piece in self._pieces(town.line + 1)[:1])


def _headed_kinds(heading: list[Piece]) -> tuple[Kind, ...]:
    """Only a postcode vouches for an unmarked street after its town: `A-5541 Altenmarkt, Zauchensee 12`."""
    return (Kind.STREET, Kind.BOX, Kind.NUMBERED) if heading[0].kind is Kind.POSTCODE else (Kind.STREET, Kind.BOX)


def _without_branch_words(heading: str, grammar: Grammar) -> str:
    small = grammar.words("connector") | grammar.words("preposition")
    kept = (word for word in heading.split(" ") if plain(word) not in grammar.words("branch"))
    return " ".join(dropwhile(lambda word: plain(word) in small, kept))


def _goes_unmarked(numbered: Piece, grammar: Grammar) -> bool:
    """Where no region's code or postcode need follow, a street may go bare: `Belgrano 756, Rosario`."""
    return grammar.number_last and not grammar.has("districts") and not numbered.glued and numbered.text[0].isalpha()


def _trimmed(run: list[Piece], locality: Locality) -> list[Piece]:
    """The run up to its last piece that surely belongs to the address."""
    sure = [piece for piece in run if piece.kind in (Kind.POSTCODE, Kind.COUNTRY)]
    if sure := sure + [piece for piece in (locality.town and locality.town.piece, locality.region_piece) if piece]:
        return run[: run.index(max(sure)) + 1]
    last_line = max(piece.line for piece in run if piece.kind in STREETS or piece is run[0])
    return [piece for piece in run if piece.line <= last_line]
