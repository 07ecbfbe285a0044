"""Cuts a record into values: highlighted words stay in their sentence, and a split price is put together."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from minerador.page.dom import Element
from minerador.text import tidy
from minerador.wrapper.rows import Cell
from minerador.wrapper.segments import Block
from minerador.wrapper.tree import EMPHASIS_TAGS, TEXT, Node

_MARK_TAGS = EMPHASIS_TAGS | {"span", "a", "sup", "sub", "abbr", "code"}
_DEEPEST_MARK = 5
_LONGEST_PLACE = 300
_SIGN = r"(?:[A-Z]{0,3} ?\p{Sc}|USD|EUR|CHF|kr\.?|zł)"
_ONLY_SIGN = regex.compile(_SIGN)
_AMOUNT = regex.compile(r"\d[\d., ]{0,14}")
_WHOLE_PRICE = regex.compile(rf"(?:{_SIGN} ?)?\d{{1,7}}(?:[., ]\d{{3}}){{0,3}}(?: ?{_SIGN}|[.,])?")
_CENTS = regex.compile(rf"[.,]|[.,]?\d\d(?: ?{_SIGN})?")
_MID_SENTENCE = regex.compile(r"\s*+\p{Ll}++,? \p{L}")
_HAS_SIGN = regex.compile(r"\p{Sc}|USD|EUR|CHF|kr|zł")
_LONGEST_LEADER = 24
_LEADER = re.compile(r"[._]{3}|\. \.|…| [-–—] ")
_LED_PRICE = regex.compile(rf"(?:{_LEADER.pattern}) ?(?P<price>{_SIGN} ?\d[\d.,]*|\d[\d.,]* ?{_SIGN})$")
_HAS_CONTENT = regex.compile(r"[\p{L}\p{N}\p{So}]")
_LOOSE_MARKS = frozenset("-–—|,;:·•/")
_LOOSE_ENDS = regex.compile(r"^(?:[-–—|,;:·•/] ){1,3}|(?: [-–—|·•/]){1,3}$")


class Piece(NamedTuple):
    """A text node. `mark` names the inline tags around it alone, and `holder` is the node around those."""

    text: str
    place: str
    mark: str
    holder: Node
    element: Element
    line: int


def pieces_of(block: Block) -> list[Piece]:
    pieces: list[Piece] = []
    line = 0
    pending: list[tuple[Node | None, Node, str, str]] = [
        (node, block.parent, "", node.tag) for node in reversed(block.nodes)
    ]
    while pending:
        node, holder, place, step = pending.pop()
        if node is None:
            line += 1
        elif node.tag == TEXT:
            pieces.append(Piece(node.text, place, "", holder, node.element, line))
        elif node.hidden or not node.chars:
            line += node.breaks and not node.hidden
        elif text := _marked_text(node):
            pieces.append(Piece(text.text + node.text, place, step, holder, text.element, line))
        else:
            if node.breaks:
                line += 1
                pending.append((None, node, "", ""))
            place = f"{place}/{step}"[-_LONGEST_PLACE:]
            pending += [(child, node, place, name) for child, name in reversed(_steps(node))]
    return pieces


def _marked_text(node: Node) -> Node | None:
    for _ in range(_DEEPEST_MARK):
        if node.tag not in _MARK_TAGS or len(node.children) != 1:
            break
        node = node.children[0]
    return node if node.tag == TEXT else None


def _steps(node: Node) -> list[tuple[Node, str]]:
    """Table cells go by their position, so that an empty one leaves a gap."""
    if node.tag != "tr":
        return [(child, child.kind) for child in node.children]
    position = node.columns or {element: number for number, element in enumerate(node.element, 1)}
    return [(child, f"td[{position.get(child.element, 0)}]") for child in node.children]


def find_highlights(records: Iterable[Sequence[Piece]]) -> frozenset[str]:
    """The marks that pick out words of a sentence. A mark of the template stands in the same way in each record."""
    stances: defaultdict[str, Counter[tuple[tuple[bool, bool], ...]]] = defaultdict(Counter)
    texts: defaultdict[str, list[str]] = defaultdict(list)
    for pieces in records:
        seen: defaultdict[str, list[tuple[bool, bool]]] = defaultdict(list)
        for index, piece in enumerate(pieces):
            if piece.mark and not _is_label(piece):
                place = _place(piece)
                seen[place].append((_runs_on(pieces, index, -1), _runs_on(pieces, index, 1)))
                texts[place].append(piece.text.strip().lower())
        for place, stance in seen.items():
            stances[place][tuple(stance)] += 1
    found = {place for place, counts in stances.items() if _wanders(counts, texts[place])}
    # Search results mark the words that were sought, which may well open every title.
    words = {text for place in found for text in texts[place]}
    return frozenset(
        place for place, marked in texts.items() if place in found or (_is_few(marked) and not words.isdisjoint(marked))
    )


def _wanders(stances: Counter[tuple[tuple[bool, bool], ...]], texts: list[str]) -> bool:
    in_text = sum(count for stance, count in stances.items() if any(map(any, stance)))
    if 2 * in_text <= stances.total():
        return False
    [(usual, count)] = stances.most_common(1)
    return count < 0.7 * stances.total() or (((True, True) in usual or len(usual) > 1) and _is_few(texts))


def _is_few(texts: Sequence[str]) -> bool:
    return len(set(texts)) <= max(2, len(texts) / 3)


def _runs_on(pieces: Sequence[Piece], index: int, direction: int) -> bool:
    """Whether plain words touch this piece on that side."""
    if not 0 <= index + direction < len(pieces):
        return False
    piece, other = pieces[index], pieces[index + direction]
    touching = other.holder is piece.holder and other.line == piece.line and not other.mark
    return touching and not _is_label(other) and bool(_HAS_CONTENT.search(other.text))


def _is_label(piece: Piece) -> bool:
    return len(piece.text) < 40 and piece.text.rstrip().endswith(":")


def _place(piece: Piece) -> str:
    return f"{piece.place}/{piece.mark}" if piece.mark else piece.place


def cells_of(pieces: Sequence[Piece], highlights: Collection[str]) -> list[Cell]:
    cells: list[Cell] = []
    last_line = -1
    for cell, line in _sentences(pieces, highlights):
        if cells and len(cell.text) < 16 and (price := _price(cells[-1].text, cell.text, line == last_line)):
            cells[-1] = cells[-1]._replace(text=price)
        elif cell.text:
            cells.append(cell)
        last_line = line
    return [part for cell in cells for part in _split_at_leader(cell) if _HAS_CONTENT.search(part.text)]


def _split_at_leader(cell: Cell) -> tuple[Cell, ...]:
    """A menu's line, such as `Lemon tart ...... $6`, holds two values. A range of prices is one."""
    end = cell.text[-_LONGEST_LEADER:]
    found = _LED_PRICE.search(end) if _LEADER.search(end) and _HAS_SIGN.search(end[-16:]) else None
    name = cell.text[: -len(found[0])].rstrip(" .…_") if found else ""
    if not found or not name or _HAS_SIGN.search(name):
        return (cell,)
    return cell._replace(text=name), cell._replace(text=found["price"])


def _sentences(pieces: Sequence[Piece], highlights: Collection[str]) -> Iterator[tuple[Cell, int]]:
    groups: list[tuple[Piece, str, list[str]]] = []
    open_ended = False
    for previous, piece in pairwise([*pieces[:1], *pieces]):
        plain = not piece.mark or (_place(piece) in highlights and not _is_label(piece))
        if plain and open_ended and _continues(previous, piece):
            groups[-1][2].append(piece.text if piece.line == previous.line else f" {piece.text}")
        else:
            groups.append((piece, piece.place if plain else _place(piece), [piece.text]))
        open_ended = plain
    for first, place, texts in groups:
        text = tidy("".join(texts))
        if text[:1] in _LOOSE_MARKS or text[-1:] in _LOOSE_MARKS:
            text = _LOOSE_ENDS.sub("", text)
        yield Cell(text, place, first.element), first.line


def _continues(previous: Piece, piece: Piece) -> bool:
    """A line break ends a value, unless it falls in the middle of a sentence."""
    if previous.holder is not piece.holder:
        return False
    return previous.line == piece.line or bool(
        _MID_SENTENCE.match(piece.text) and previous.text.rstrip()[-1:].islower()
    )


def _price(before: str, after: str, same_line: bool) -> str | None:
    """The two texts as one, if they are parts of a price: `$` `49` `99` gives `$49.99`."""
    if len(before) > 16:
        return None
    if _ONLY_SIGN.fullmatch(before) and _AMOUNT.fullmatch(after):
        return before + after if before[-1] in "$£¥" and before != "R$" else f"{before} {after}"
    if not same_line:
        return None
    if _ONLY_SIGN.fullmatch(after) and _AMOUNT.fullmatch(before):
        return f"{before} {after}"
    if not (_CENTS.fullmatch(after) and _WHOLE_PRICE.fullmatch(before)):
        return None
    if after[0] in ".," or before[-1] in ".,€":
        return before + after
    if not _HAS_SIGN.search(before + after):
        return None
    return before + ("," if "." in before or "€" in before + after or "R$" in before else ".") + after
