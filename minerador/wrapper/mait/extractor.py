"""The three stages joined: from pages to an extractor, and from an extractor to rows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from minerador.page.dom import Element
from minerador.text import tidy
from minerador.wrapper.mait.blocks import find_blocks
from minerador.wrapper.mait.pattern import Pattern, align
from minerador.wrapper.mait.tokens import Token, tokenize
from minerador.wrapper.mait.values import split_values, usual_parts
from minerador.wrapper.rows import Cell, Row


@dataclass(frozen=True)
class Extractor:
    block_tag: str
    pattern: Pattern
    parts: tuple[int, ...]
    """Into how many values each group of the pattern splits."""

    @property
    def width(self) -> int:
        return sum(self.parts)

    def rows(self, root: Element) -> list[Row]:
        return self._rows(list(_matches(root, self.block_tag, self.pattern)))

    def _rows(self, matches: Sequence[tuple[Element | None, list[str]]]) -> list[Row]:
        rows = []
        for element, texts in matches:
            values = [
                value for text, parts in zip(texts, self.parts, strict=True) for value in split_values(text, parts)
            ]
            if any(values):
                rows.append(
                    Row([Cell(value) if value else None for value in values], [] if element is None else [element])
                )
        return rows


def learn_extractor(roots: Sequence[Element]) -> tuple[Extractor, list[list[Row]]] | None:
    """The extractor for the blocks of all the pages, and the rows that it finds on each."""
    blocks = [block for root in roots for block in find_blocks(root)]
    if not blocks:
        return None
    [(tag, _)] = Counter(str(block.tag) for block in blocks).most_common(1)
    pattern = align([token.code for token in tokenize(block, tag)] for block in blocks if block.tag == tag)
    if pattern is None:
        return None
    matches = [list(_matches(root, tag, pattern)) for root in roots]
    groups = zip(*(texts for page in matches for _, texts in page), strict=True)
    extractor = Extractor(tag, pattern, tuple(map(usual_parts, groups)))
    return (extractor, [extractor._rows(page) for page in matches]) if any(extractor.parts) else None


def _matches(root: Element, block_tag: str, pattern: Pattern) -> Iterator[tuple[Element | None, list[str]]]:
    tokens = tokenize(root, block_tag)
    for whole, groups in pattern.matches([token.code for token in tokens]):
        yield tokens[whole.start].element, [_text(tokens[group]) for group in groups]


def _text(tokens: Sequence[Token]) -> str:
    return tidy("".join([token.shown for token in tokens]))
