"""Which neighbouring pieces belong with a street."""

from collections.abc import Iterable, Sequence
from itertools import groupby, islice, takewhile

from minerador.fields.address.text.grammar import Grammar
from minerador.fields.address.text.pieces import AREAS, ENDINGS, PREMISES, Kind, Placed
from minerador.fields.address.text.towns import known_town

MAX_PIECES = 16
MAX_LEAD = 8
MAX_NAMES = 4
MAX_NAMES_IN_LONG_STREETS = 7


def premises_before(anchor: Placed, earlier: Iterable[Placed], grammar: Grammar) -> Placed | None:
    """Walks back from a postcode or a region to something that may be the street."""
    names: list[Placed] = []
    for piece in islice(earlier, _max_names(grammar) + 1):
        if piece.kind in PREMISES:
            return piece
        if piece.kind is Kind.NAME:
            names.append(piece)
        elif piece.kind not in AREAS:
            # Under a label, a bare name will do: `Address: Rosebank, Ambleside, LA22 9AB`.
            is_enough = len(names) > (not grammar.country.postcode_first) and anchor.kind is Kind.POSTCODE
            return names[-1]._replace(kind=Kind.BUILDING) if piece.kind is Kind.LABEL and is_enough else None
    return None


def with_lead(start: Placed, earlier: Iterable[Placed], grammar: Grammar) -> list[Placed]:
    """The street, after the unit, number and building that stand before it."""
    run = [start]
    skipped: list[Placed] = []
    for piece in islice(earlier, MAX_LEAD):
        # Only a unit shows that a bare name is a building's, and not the company's.
        may_lead = not skipped or piece.kind is Kind.UNIT or grammar.has("long streets")
        if may_lead and _leads(piece, run, grammar):
            run, skipped = [piece, *skipped, *run], []
        elif piece.kind is Kind.NAME and grammar.has("long streets") and len(skipped) < 3:
            skipped.insert(0, piece)
        elif piece.kind is Kind.NAME and grammar.has("buildings") and not skipped and len(run) == 1:
            skipped = [piece._replace(kind=Kind.BUILDING)]
        else:
            break
    return run


def extended(run: list[Placed], later: Iterable[Placed], grammar: Grammar) -> list[Placed]:
    """The run with all that may still belong to it. What proves not to is trimmed once the town is known."""
    pieces = islice(later, MAX_PIECES)
    for piece in pieces:
        if piece.kind in (Kind.CONTACT, Kind.OTHER):
            # The capitalised first word of a remark is no name.
            is_remark = piece.glued and run[-1].kind is Kind.NAME and not known_town(run[-1].text, grammar)
            street = run[:-1] if is_remark else run
            if all(taken.kind in PREMISES for taken in street):
                return [*street, *town] if (town := _town_after_remark(piece, pieces)) else run
        if _repeats_region(piece, run):
            # The names before it on its line are then the heading of the next branch.
            return [taken for taken in run if taken.line < piece.line]
        if not _continues(piece, run, grammar):
            break
        run = [*(_with_country_as_district(run, grammar) if piece.kind is Kind.REGION else run), piece]
    return run


def _with_country_as_district(run: list[Placed], grammar: Grammar) -> list[Placed]:
    """Before a town and its region, a country's name is that of a district: `Canadá, Cascavel - PR`."""
    if (
        run[-1].kind is not Kind.NAME
        or len(run) < 3
        or run[-2].kind is not Kind.COUNTRY
        or not grammar.has("districts")
    ):
        return run
    return [*run[:-2], run[-2]._replace(kind=Kind.NAME), run[-1]]


def _town_after_remark(remark: Placed, later: Iterable[Placed]) -> list[Placed]:
    """A line with only a town and postcode, after directions, or after a phone number from a table's next column."""
    for line, group in groupby(later, key=lambda piece: piece.line):
        if line > remark.line:
            areas = list(takewhile(lambda piece: piece.kind is Kind.NAME or piece.kind in ENDINGS, group))
            return areas if len(areas) > 1 and any(piece.kind is Kind.POSTCODE for piece in areas) else []
    return []


def _max_names(grammar: Grammar) -> int:
    return MAX_NAMES_IN_LONG_STREETS if grammar.has("long streets") else MAX_NAMES


def _leads(piece: Placed, run: Sequence[Placed], grammar: Grammar) -> bool:
    if run[0].glued and piece.text.rpartition(" ")[2] in grammar.words("prose") and not piece.text.islower():
        # A sentence runs into the street: `Em 2015 mudamos para a Rua Itajaí`.
        return False
    kinds = {taken.kind for taken in run}
    same_line = piece.line == run[0].line
    has_number = not kinds.isdisjoint((Kind.STREET, Kind.BOX, Kind.NUMBERED))
    if piece.kind is Kind.STREET:
        return Kind.STREET not in kinds and not (grammar.number_last and Kind.ROAD in kinds)
    if piece.kind is Kind.UNIT or (piece.kind in PREMISES and grammar.has("long streets")):
        return piece.kind is not Kind.NUMBER or same_line
    if piece.kind is Kind.NUMBER:
        return same_line and not has_number and (not grammar.number_last or "fr" in grammar.languages)
    if piece.kind is Kind.BUILDING:
        return grammar.has("buildings") or grammar.number_last or not has_number
    if piece.kind is Kind.NAME:
        return run[0].kind is Kind.NUMBER and grammar.number_last and same_line
    if piece.kind is Kind.NUMBERED and kinds <= {Kind.BOX, Kind.UNIT}:
        return True
    return piece.kind in (Kind.NUMBERED, Kind.ROAD) and not has_number


def _repeats_region(piece: Placed, run: Sequence[Placed]) -> bool:
    codes = (taken for taken in run if taken.kind is Kind.REGION and len(taken.text) <= 3)
    return piece.kind is Kind.REGION and any(code.line < piece.line for code in codes)


def _continues(piece: Placed, run: Sequence[Placed], grammar: Grammar) -> bool:
    kinds = [taken.kind for taken in run]
    if piece.kind in (Kind.POSTCODE, Kind.COUNTRY):
        return piece.kind not in kinds
    if piece.kind in (Kind.NAME, Kind.REGION):
        is_whole = Kind.POSTCODE in kinds and Kind.REGION in kinds and Kind.NAME in kinds
        if is_whole and piece.line > run[-1].line and not grammar.has("districts"):
            return False
        return piece.kind is Kind.REGION or kinds.count(Kind.NAME) < _max_names(grammar)
    return piece.kind in PREMISES and not any(kind in ENDINGS for kind in kinds) and _adds_premises(piece, run, grammar)


def _adds_premises(piece: Placed, run: Sequence[Placed], grammar: Grammar) -> bool:
    """Whether a unit, a building or a second street is more of this address, and not the start of the next."""
    kinds = {taken.kind for taken in run}
    same_line = piece.line == run[-1].line
    if grammar.has("long streets") and (same_line or piece.kind is not Kind.STREET):
        return True
    names = (taken.text for taken in run if taken.kind is Kind.NAME)
    if not same_line and piece.kind is not Kind.UNIT and any(known_town(name, grammar) for name in names):
        return False
    if piece.kind is Kind.ROAD and grammar.number_last:
        return all(taken.line == piece.line for taken in run if taken.kind in (Kind.STREET, Kind.ROAD))
    if piece.kind in (Kind.STREET, Kind.NUMBERED) and Kind.ROAD in kinds and not same_line:
        return grammar.has("buildings") or (grammar.number_last and piece.kind is Kind.NUMBERED)
    if piece.kind is Kind.STREET and Kind.ROAD in kinds and grammar.number_last:
        return False
    return piece.kind not in (Kind.STREET, Kind.BOX) or piece.kind not in kinds
