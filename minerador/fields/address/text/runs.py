"""Which neighbouring pieces belong with a street."""

from collections.abc import Iterable
from itertools import groupby, islice, takewhile

from minerador.fields.address.text.grammar import Grammar
from minerador.fields.address.text.pieces import AREAS, ENDINGS, PREMISES, Kind, Piece
from minerador.words import words_of

MAX_BEFORE, MAX_AFTER = 8, 16
MAX_NAMES, MAX_NAMES_IN_LONG_STREETS = 4, 7


def premises_before(ending: Piece, earlier: Iterable[Piece], grammar: Grammar) -> Piece | None:
    """Walks back from a postcode or a region to something that may be the street."""
    names: list[Piece] = []
    for piece in islice(earlier, _max_names(grammar) + 1):
        if piece.kind in PREMISES:
            return piece
        if piece.kind not in AREAS:
            # Under a label, a bare name will do: `Address: Rosebank, Ambleside, LA22 9AB`.
            is_enough = len(names) > (not grammar.country.postcode_first) and ending.kind is Kind.POSTCODE
            if piece.kind is Kind.LABEL and is_enough:
                return names[-1]._replace(kind=Kind.BUILDING)
            break
        names += [piece] * (piece.kind is Kind.NAME)
    # Under the firm's name, another before the postcode may be a hamlet's: `Les Granges, 71250 Cluny`.
    name = words_of(names[0].text) if names and ending.kind is Kind.POSTCODE else []
    is_hamlet = " ".join(name) in grammar.words("hamlet") or (
        name and names[1:] and name[0] in grammar.words("hamlet_article")
    )
    return names[0]._replace(kind=Kind.BUILDING) if is_hamlet else None


def with_lead(start: Piece, earlier: Iterable[Piece], grammar: Grammar) -> list[Piece]:
    """The street, after the unit, number and building that stand before it."""
    run, skipped = [start], list[Piece]()
    for piece in islice(earlier, MAX_BEFORE):
        # Only what stands before a bare name shows that it is a part of the address, and not the company's name.
        vouches = piece.kind is Kind.UNIT or (piece.kind is Kind.BUILDING and piece.line == start.line)
        if (not skipped or vouches or grammar.has("long streets")) and _leads(piece, run, grammar):
            run, skipped = [piece, *skipped, *run], []
        elif piece.kind is Kind.NAME and grammar.has("long streets") and len(skipped) < 3:
            skipped.insert(0, piece)
        elif piece.kind is Kind.NAME and grammar.has("buildings") and not skipped and len(run) == 1:
            skipped = [piece._replace(kind=Kind.BUILDING)]
        else:
            break
    return run


def extended(run: list[Piece], later: Iterable[Piece], grammar: Grammar) -> list[Piece]:
    """The run with all that may still belong to it. What proves not to is trimmed once the town is known."""
    pieces = islice(later, MAX_AFTER)
    for piece in pieces:
        if piece.kind in (Kind.CONTACT, Kind.OTHER):
            # The capitalised first word of a remark is no name.
            street = run[:-1] if piece.glued and run[-1].kind is Kind.NAME and not grammar.town(run[-1].text) else run
            town = _town_after_remark(piece, pieces) if all(taken.kind in PREMISES for taken in street) else []
            return street + town if town else run
        if piece.kind is Kind.REGION and any(
            p.kind is Kind.REGION and not p.text[3:] and p.line < piece.line for p in run
        ):
            # A second region's code closes the heading of the next branch.
            return [taken for taken in run if taken.line < piece.line]
        if not _continues(piece, run, grammar):
            break
        run = [*run, piece]
    return run


def _town_after_remark(remark: Piece, later: Iterable[Piece]) -> list[Piece]:
    """A line with only a town and postcode, after directions, or after a phone number from a table's next column."""
    below = next((pieces for line, pieces in groupby(later, key=lambda piece: piece.line) if line > remark.line), ())
    areas = list(takewhile(lambda piece: piece.kind is Kind.NAME or piece.kind in ENDINGS, below))
    return areas if len(areas) > 1 and any(piece.kind is Kind.POSTCODE for piece in areas) else []


def _max_names(grammar: Grammar) -> int:
    return MAX_NAMES_IN_LONG_STREETS if grammar.has("long streets") else MAX_NAMES


def _leads(piece: Piece, run: list[Piece], grammar: Grammar) -> bool:
    if run[0].glued and piece.text.rpartition(" ")[2] in grammar.words("prose") and not piece.text.islower():
        return False  # A sentence runs into the street: `Em 2015 mudamos para a Rua Itajaí`.
    kinds, same_line = {taken.kind for taken in run}, piece.line == run[0].line
    lacks_number = kinds.isdisjoint((Kind.STREET, Kind.BOX, Kind.NUMBERED))
    if piece.kind is Kind.STREET:
        return Kind.STREET not in kinds and not (grammar.number_last and Kind.ROAD in kinds)
    if piece.kind is Kind.UNIT or (piece.kind in PREMISES and grammar.has("long streets")):
        return piece.kind is not Kind.NUMBER or same_line
    return {
        Kind.NUMBER: same_line and lacks_number and (not grammar.number_last or "fr" in grammar.languages),
        Kind.BUILDING: grammar.has("buildings") or grammar.number_last or lacks_number,
        Kind.NAME: run[0].kind is Kind.NUMBER and grammar.number_last and same_line,
        Kind.NUMBERED: lacks_number or kinds <= {Kind.BOX, Kind.UNIT},
        Kind.ROAD: lacks_number,
    }.get(piece.kind, False)


def _continues(piece: Piece, run: list[Piece], grammar: Grammar) -> bool:
    kinds, same_line = [taken.kind for taken in run], piece.line == run[-1].line
    if piece.kind in (Kind.POSTCODE, Kind.COUNTRY):
        return piece.kind not in kinds
    if piece.kind in (Kind.NAME, Kind.REGION):
        is_whole = (
            {Kind.POSTCODE, Kind.REGION, Kind.NAME}.issubset(kinds) and not same_line and not grammar.has("districts")
        )
        return not is_whole and (piece.kind is Kind.REGION or kinds.count(Kind.NAME) < _max_names(grammar))
    if piece.kind not in PREMISES or any(kind in ENDINGS for kind in kinds):
        return False
    # A unit, a building or a second street is more of this address, or else the start of the next.
    if grammar.has("long streets") and (same_line or piece.kind is not Kind.STREET):
        return True
    if not same_line and piece.kind is not Kind.UNIT and any(p.kind is Kind.NAME and grammar.town(p.text) for p in run):
        return False
    if piece.kind is Kind.ROAD and grammar.number_last:
        return all(taken.line == piece.line for taken in run if taken.kind in (Kind.STREET, Kind.ROAD))
    if piece.kind in (Kind.STREET, Kind.NUMBERED) and Kind.ROAD in kinds:
        if grammar.number_last:
            return piece.kind is Kind.NUMBERED
        if not same_line:
            return grammar.has("buildings")
    return piece.kind not in (Kind.STREET, Kind.BOX) or piece.kind not in kinds
