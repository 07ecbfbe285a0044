"""Finds where addresses begin and end in lines of text."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from minerador.values.address import Address
from minerador.values.addresses.assembly import assemble
from minerador.values.addresses.grammar import Grammar
from minerador.values.addresses.locality import Locality, known_town, locality_of
from minerador.values.addresses.pieces import Kind, Piece

MAX_PIECES = 16
MAX_NAMES = 4
MAX_NAMES_IN_LONG_STREETS = 7
HEADING_LINES = 2
HEADING_DOUBT = 0.08

Position = tuple[int, int]
"""A line, and a piece of it."""

_STREETS = (Kind.STREET, Kind.BOX, Kind.ROAD)
_PREMISES = (*_STREETS, Kind.NUMBERED, Kind.BUILDING, Kind.UNIT, Kind.NUMBER)
_AREAS = (Kind.NAME, Kind.REGION, Kind.COUNTRY)
_ENDINGS = (Kind.POSTCODE, Kind.REGION, Kind.COUNTRY)


class Placed(NamedTuple):
    at: Position
    piece: Piece


@dataclass(frozen=True, slots=True)
class Found:
    address: Address
    confidence: float
    first_line: int
    end: Position
    labelled: bool


@dataclass(frozen=True)
class Scanner:
    """Reads some lines by one country's rules."""

    lines: Sequence[str]
    grammar: Grammar
    pieces_of: Callable[[str], list[Piece]]

    def addresses_at(self, line: int, first_line: int = 0) -> list[Found]:
        """The addresses that have their street, postcode or region on a line, and nothing above `first_line`."""
        found: list[Found] = []
        floor = (first_line, -1)
        for index, piece in enumerate(self.pieces_of(self.lines[line])):
            if (line, index) > floor and (piece.kind in _STREETS or piece.kind in _ENDINGS):
                address = self._address_around(Placed((line, index), piece), floor)
                if address and address.end >= (line, index):
                    found.append(address)
                    floor = address.end
        return found

    def _address_around(self, anchor: Placed, floor: Position) -> Found | None:
        start = anchor if anchor.piece.kind in _STREETS else self._premises_before(anchor, floor)
        if start is None:
            return None
        run = self._extended([*self._lead(start, floor), start])
        locality = self._locality(run)
        first = run[0].at
        heading = self._heading(first, floor) if not locality.is_known or self._opens_next(run, locality) else None
        if heading and not (locality.town and not locality.is_known and locality.region):
            run = [each for each in run if locality.town_at is None or each.at[0] < run[locality.town_at].at[0]] or run
            locality = self._locality(run)
            locality = replace(heading, region=locality.region or heading.region, region_at=locality.region_at)
        else:
            heading = None
        run = _trimmed(run, locality)
        labelled = any(each.piece.kind is Kind.LABEL for each in islice(self._before(first, floor), 2))
        made = assemble([each.piece for each in run], locality, self.grammar, labelled=labelled)
        if not made.confidence:
            return None
        return Found(made.address, made.confidence - HEADING_DOUBT * bool(heading), first[0], run[-1].at, labelled)

    def _locality(self, run: list[Placed]) -> Locality:
        return locality_of([each.piece for each in run], [each.at[0] for each in run], self.grammar)

    def _before(self, at: Position, floor: Position) -> Iterator[Placed]:
        for line in range(at[0], max(floor[0], at[0] - MAX_PIECES) - 1, -1):
            pieces = self.pieces_of(self.lines[line])
            for index in reversed(range(at[1] if line == at[0] else len(pieces))):
                if (line, index) <= floor:
                    return
                yield Placed((line, index), pieces[index])

    def _after(self, at: Position) -> Iterator[Placed]:
        for line in range(at[0], min(len(self.lines), at[0] + MAX_PIECES)):
            pieces = self.pieces_of(self.lines[line])
            for index in range(at[1] + 1 if line == at[0] else 0, len(pieces)):
                yield Placed((line, index), pieces[index])

    @property
    def _max_names(self) -> int:
        return MAX_NAMES_IN_LONG_STREETS if self.grammar.has("long streets") else MAX_NAMES

    def _premises_before(self, anchor: Placed, floor: Position) -> Placed | None:
        """Walks back from a postcode or a region to something that may be the street."""
        names: list[Placed] = []
        for each in islice(self._before(anchor.at, floor), self._max_names + 1):
            if each.piece.kind in _PREMISES:
                return each
            if each.piece.kind not in _AREAS:
                # Under a label, a bare name will do: `Address: Rosebank, Ambleside, LA22 9AB`.
                enough = len(names) > (not self.grammar.country.postcode_first)
                if each.piece.kind is Kind.LABEL and enough and anchor.piece.kind is Kind.POSTCODE:
                    return Placed(names[-1].at, names[-1].piece._replace(kind=Kind.BUILDING))
                break
            if each.piece.kind is Kind.NAME:
                names.append(each)
        return None

    def _lead(self, start: Placed, floor: Position) -> list[Placed]:
        """The unit, number and building that stand before the street."""
        lead: list[Placed] = []
        skipped: list[Placed] = []
        for each in islice(self._before(start.at, floor), MAX_PIECES // 2):
            if self._leads(each, lead[0] if lead else start, start):
                lead = [each, *skipped, *lead]
                skipped = []
            elif each.piece.kind is Kind.NAME and self.grammar.has("long streets") and len(skipped) < 3:
                skipped.insert(0, each)
            else:
                break
        return lead

    def _leads(self, each: Placed, following: Placed, start: Placed) -> bool:
        kind, same_line = each.piece.kind, each.at[0] == following.at[0]
        has_number = start.piece.kind in (Kind.STREET, Kind.BOX, Kind.NUMBERED)
        if kind is Kind.UNIT or (kind in _PREMISES and self.grammar.has("long streets") and kind is not Kind.STREET):
            return kind is not Kind.NUMBER or same_line
        if kind is Kind.NUMBER:
            return same_line and not has_number and (not self.grammar.number_last or "fr" in self.grammar.languages)
        if kind is Kind.BUILDING:
            return self.grammar.has("buildings") or self.grammar.number_last or not has_number
        if kind is Kind.NAME:
            return following.piece.kind is Kind.NUMBER and self.grammar.number_last and same_line
        if kind is Kind.NUMBERED and start.piece.kind is Kind.BOX:
            return True
        return kind in (Kind.NUMBERED, Kind.ROAD) and not has_number

    def _extended(self, run: list[Placed]) -> list[Placed]:
        """The run with all that may still belong to it. What proves not to is trimmed later."""
        for each in islice(self._after(run[-1].at), MAX_PIECES):
            if self._repeats_region(each, run):
                # The names before it on its line are then the next branch's heading.
                return [taken for taken in run if taken.at[0] < each.at[0] or each.at[0] == run[0].at[0]]
            if not self._continues(each, run):
                break
            run.append(each)
        return run

    def _repeats_region(self, each: Placed, run: list[Placed]) -> bool:
        earlier = (taken for taken in run if taken.at[0] < each.at[0] and taken.piece.kind is Kind.REGION)
        return each.piece.kind is Kind.REGION and any(len(taken.piece.text) <= 3 for taken in earlier)

    def _continues(self, each: Placed, run: list[Placed]) -> bool:
        kind, kinds = each.piece.kind, [taken.piece.kind for taken in run]
        if kind in (Kind.POSTCODE, Kind.COUNTRY):
            return kind not in kinds
        if kind in (Kind.NAME, Kind.REGION):
            is_whole = Kind.POSTCODE in kinds and Kind.REGION in kinds and Kind.NAME in kinds
            if is_whole and each.at[0] > run[-1].at[0] and not self.grammar.has("districts"):
                return False
            return kind is Kind.REGION or kinds.count(Kind.NAME) < self._max_names
        if kind not in _PREMISES or any(taken in _ENDINGS for taken in kinds):
            return False
        if self.grammar.has("long streets") and kind is not Kind.STREET:
            return True
        if Kind.NAME in kinds and kind is not Kind.UNIT and each.at[0] > run[-1].at[0]:
            return not any(known_town(taken.piece.text, self.grammar) for taken in run if taken.piece.kind is Kind.NAME)
        if kind is Kind.STREET or (kind is Kind.ROAD and self.grammar.number_last):
            is_first = Kind.STREET not in kinds and (Kind.ROAD not in kinds or not self.grammar.number_last)
            return is_first or (each.at[0] == run[-1].at[0] and (kind is Kind.ROAD or self.grammar.has("long streets")))
        return kind is not Kind.BOX or Kind.BOX not in kinds

    def _heading(self, start: Position, floor: Position) -> Locality | None:
        """The town that stands alone, or with its region, just above an address."""
        for line in range(start[0], max(floor[0], start[0] - HEADING_LINES) - 1, -1):
            pieces = self.pieces_of(self.lines[line])[: start[1] if line == start[0] else None]
            pieces = [piece for piece in pieces if piece.kind is not Kind.LABEL]
            if pieces and (line, 0) > floor and len(pieces) <= 3 and all(piece.kind in _AREAS for piece in pieces):
                found = locality_of(pieces, [line] * len(pieces), self.grammar)
                if found.is_known:
                    return Locality(found.town, None, True, "", found.region)
        return None

    def _opens_next(self, run: list[Placed], locality: Locality) -> bool:
        """Whether the town's line may be the heading of the next address instead."""
        if locality.town_at is None:
            return False
        line, index = run[locality.town_at].at
        if index or line == run[0].at[0] or line + 1 == len(self.lines):
            return False
        has_postcode = any(each.piece.kind is Kind.POSTCODE and each.at[0] >= line for each in run)
        following = self.pieces_of(self.lines[line + 1])
        return not has_postcode and any(piece.kind in _STREETS for piece in following[:1])


def _trimmed(run: list[Placed], locality: Locality) -> list[Placed]:
    """The run up to its last piece that surely belongs to the address."""
    sure = [at for at, each in enumerate(run) if each.piece.kind in (Kind.POSTCODE, Kind.COUNTRY)]
    sure += [at for at in (locality.town_at, locality.region_at) if at is not None]
    if sure:
        return run[: max(sure) + 1]
    last_line = max(each.at[0] for each in run if each.piece.kind in _STREETS or each is run[0])
    return [each for each in run if each.at[0] <= last_line]
