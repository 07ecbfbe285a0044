"""Finds where addresses begin and end in lines of text, by one country's rules."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, islice

from minerador.fields.address.text.assembly import assemble
from minerador.fields.address.text.confidence import Candidate, Setting
from minerador.fields.address.text.grammar import Grammar, plain
from minerador.fields.address.text.locality import Locality, locality_of
from minerador.fields.address.text.pieces import AREAS, ENDINGS, STREETS, Kind, Piece, Placed
from minerador.fields.address.text.runs import extended, premises_before, with_lead
from minerador.fields.address.text.towns import is_district_of, known_town
from minerador.fields.address.value import Address

HEADING_LINES = 2
MAX_HEADING_PIECES = 3
MAX_HEADING_LENGTH = 50
HEADING_DOUBT = 0.04

Position = tuple[int, int]
"""A line, and a piece of it."""


@dataclass(frozen=True, slots=True)
class Found:
    address: Address
    confidence: float
    first_line: int
    end: Position

    def moved(self, lines: int) -> "Found":
        return Found(self.address, self.confidence, self.first_line + lines, (self.end[0] + lines, self.end[1]))


@dataclass(frozen=True)
class Scanner:
    lines: Sequence[str]
    grammar: Grammar
    cut: Callable[[str], list[Piece]]
    _placed: dict[int, list[Placed]] = field(default_factory=dict)

    def extent(self) -> tuple[int, int]:
        """The first and last line on which the answers so far depend, which may lie just beyond the passage."""
        first, last = min(self._placed), max(self._placed)
        return first - (first == 0), last + (last == len(self.lines) - 1)

    def addresses_at(self, line: int) -> list[Found]:
        """The addresses that have their street, postcode or region on a line."""
        found: list[Found] = []
        floor = (0, -1)
        for piece in self._pieces(line):
            if (piece.kind in STREETS or piece.kind in ENDINGS) and piece.position > floor:
                address = self._address_around(piece, floor)
                if address and address.end >= piece.position:
                    found.append(address)
                    floor = address.end
        return found

    def _address_around(self, anchor: Placed, floor: Position) -> Found | None:
        grammar = self.grammar
        start = anchor if anchor.kind in STREETS else premises_before(anchor, self._before(anchor, floor), grammar)
        if start is None:
            return None
        run = extended(with_lead(start, self._before(start, floor), grammar), self._after(start), grammar)
        locality = locality_of(run, grammar)
        run = _trimmed(run, locality)
        whole = run
        if heading := self._heading(run, locality, floor):
            if locality.is_known and self._heads_next(run, locality):
                run = run[: locality.town_at]
            own = [piece for piece in run if piece.kind is not Kind.REGION]
            whole, locality = own + heading, locality_of(heading, grammar).after(len(own))
        address, kinds = assemble(whole, locality, grammar)
        confidence = Candidate(address, kinds, whole, locality, self._setting(run, floor), grammar).confidence()
        if not confidence or (heading and kinds.isdisjoint((Kind.STREET, Kind.BOX))):
            return None
        return Found(address, confidence - HEADING_DOUBT * bool(heading), run[0].line, run[-1].position)

    def _pieces(self, line: int) -> list[Placed]:
        if line not in self._placed:
            self._placed[line] = _placed(line, self.cut(self.lines[line]))
        return self._placed[line]

    def _before(self, start: Placed, floor: Position) -> Iterator[Placed]:
        for line in range(start.line, floor[0] - 1, -1):
            first = floor[1] + 1 if line == floor[0] else 0
            yield from reversed(self._pieces(line)[first : start.number if line == start.line else None])

    def _after(self, start: Placed) -> Iterator[Placed]:
        for line in range(start.line, len(self.lines)):
            yield from self._pieces(line)[start.number + 1 if line == start.line else 0 :]

    def _setting(self, run: list[Placed], floor: Position) -> Setting:
        before = [piece.kind for piece in islice(self._before(run[0], floor), 2)]
        after = [piece.kind for piece in islice(self._after(run[-1]), 1)]
        return Setting(Kind.LABEL in before, Kind.CONTACT in (*before[:1], *after))

    def _heading(self, run: list[Placed], locality: Locality, floor: Position) -> list[Placed]:
        """The town that stands just above an address that has none of its own."""
        is_open = not locality.town or self._heads_next(run, locality)
        if not is_open and not self._may_be_district(run):
            return []
        start = run[0]
        if start.glued or any(piece.glued and piece.kind is Kind.OTHER for piece in islice(self._after(run[-1]), 1)):
            return []
        for line in range(start.line, max(floor[0], start.line - HEADING_LINES) - 1, -1):
            pieces = self._pieces(line)[: start.number] if line == start.line else self._heading_pieces(line)
            pieces = [self._without_branch_word(piece) for piece in pieces if piece.kind is not Kind.LABEL]
            is_free = 0 < len(pieces) <= MAX_HEADING_PIECES and pieces[0].position > floor
            if is_free and all(map(self._may_head, pieces)) and locality_of(pieces, self.grammar).is_known:
                # Where the address gives a region, the heading's town must lie in it.
                regions = [piece for piece in run if piece.kind is Kind.REGION and not (is_open and locality.town)]
                heading = [*(each for each in pieces if not regions or each is pieces[0]), *regions]
                above = locality_of(heading, self.grammar)
                return heading if above.is_known and (is_open or self._overrules(above, pieces, locality)) else []
        return []

    def _may_be_district(self, run: list[Placed]) -> bool:
        """Whether the only name after the street may be that of a district, whose town stands above."""
        kinds = [piece.kind for piece in run]
        return self.grammar.has("districts") and kinds.count(Kind.NAME) == 1 and Kind.POSTCODE not in kinds

    def _overrules(self, above: Locality, heading: list[Placed], own: Locality) -> bool:
        """A heading may be a state's or a metropolitan area's, so a town that fits it stays the town."""
        if heading[0].kind is not Kind.NAME or not above.town or not own.town:
            return False
        city = known_town(above.town, self.grammar, above.region)
        is_branch = bool(self.grammar.phrase("branch").search(plain(self.lines[heading[0].line])))
        return city is not None and is_district_of(own.town, city, self.grammar, own.region, is_branch=is_branch)

    def _heading_pieces(self, line: int) -> list[Placed]:
        """`Our Tulsa Showroom` and `Sede di Bologna` give the town."""
        text, pieces = self.lines[line], self._pieces(line)
        if len(text) > MAX_HEADING_LENGTH or not self.grammar.phrase("branch").search(plain(text)):
            return pieces
        small = self.grammar.words("branch") | self.grammar.words("connector") | self.grammar.words("preposition")
        rest = " ".join(dropwhile(lambda word: plain(word) in small, text.split(" ")))
        return _placed(line, self.cut(rest))

    def _may_head(self, piece: Placed) -> bool:
        return piece.kind in AREAS or (piece.kind is Kind.POSTCODE and self.grammar.country.postcode_first)

    def _without_branch_word(self, piece: Placed) -> Placed:
        """`Tulsa Office` and `Unidade Sorocaba` give the town."""
        word = self.grammar.phrase("branch").search(plain(piece.text)) if piece.kind is Kind.NAME else None
        return piece._replace(text=(piece.text[: word.start()] or piece.text[word.end() :]).strip()) if word else piece

    def _heads_next(self, run: list[Placed], locality: Locality) -> bool:
        """Whether the town's line may be the heading of the next address instead."""
        town = run[locality.town_at or 0]
        if town.number and town is run[-1]:
            # `Chicago: 200 Oak St | Naperville: 55 Elm St`
            is_label = f"{town.text}:" in self.lines[town.line]
            return is_label and any(piece.kind in STREETS for piece in islice(self._after(town), 1))
        if town.number or town.line == run[0].line or town.line + 1 == len(self.lines):
            return False
        has_postcode = any(piece.kind is Kind.POSTCODE and piece.line >= town.line for piece in run)
        return not has_postcode and any(piece.kind in STREETS for piece in self._pieces(town.line + 1)[:1])


def _placed(line: int, pieces: list[Piece]) -> list[Placed]:
    return [Placed(line, number, *piece) for number, piece in enumerate(pieces)]


def _trimmed(run: list[Placed], locality: Locality) -> list[Placed]:
    """The run up to its last piece that surely belongs to the address."""
    sure = [at for at, piece in enumerate(run) if piece.kind in (Kind.POSTCODE, Kind.COUNTRY)]
    sure += [at for at in (locality.town_at, locality.region_at) if at is not None]
    if sure:
        return run[: max(sure) + 1]
    last_line = max(piece.line for piece in run if piece.kind in STREETS or piece is run[0])
    return [piece for piece in run if piece.line <= last_line]
