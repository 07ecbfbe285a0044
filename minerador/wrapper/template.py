"""The default method: learns where a site keeps its main list and what its columns are, and reads pages with that."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from minerador.page.dom import Element
from minerador.wrapper.alignment import MOST_VALUES, Aligner, Slot, find_labels, learn_slots, tokens_of
from minerador.wrapper.cells import cells_of, find_highlights, pieces_of
from minerador.wrapper.locator import Locator, PageLists, choose_locator
from minerador.wrapper.rows import Cell, Row
from minerador.wrapper.segments import Block

_LEAST_PLACED = 0.5


@dataclass(frozen=True)
class Template:
    """Its rows have one cell for each slot, and a last one for whatever fits no slot."""

    locator: Locator
    highlights: frozenset[str]
    slots: tuple[Slot, ...]

    @property
    def width(self) -> int:
        return len(self.slots)

    def rows(self, root: Element) -> list[Row]:
        """No rows if the page has no such list, or if the list fills less than half of the columns that it could."""
        found = self.locator.locate(PageLists.of(root))
        blocks = found.blocks if found else ()
        records = [cells_of(pieces_of(block), self.highlights) for block in blocks]
        rows = list(self._aligned(blocks, records))
        placed = sum(cell is not None for row in rows for cell in row.cells[:-1])
        return (
            rows if placed >= _LEAST_PLACED * sum(min(len(cells), self.width, MOST_VALUES) for cells in records) else []
        )

    def _aligned(self, blocks: Sequence[Block], records: Sequence[Sequence[Cell]]) -> Iterator[Row]:
        aligner = Aligner(self.slots)
        labels = {token.label for slot in self.slots for token in slot}
        known: dict[Slot, list[int | None]] = {}
        for block, cells in zip(blocks, records, strict=True):
            tokens = tokens_of(cells[:MOST_VALUES], labels)
            if tokens not in known:
                known[tokens] = aligner.positions(tokens)
            placed: list[Cell | None] = [None] * len(self.slots)
            unplaced = []
            for cell, column in zip(cells, known[tokens], strict=False):
                if column is None:
                    unplaced.append(cell)
                else:
                    placed[column] = cell
            rest = " ".join(cell.text for cell in (*unplaced, *cells[MOST_VALUES:]))
            if cells:
                yield Row([*placed, Cell(rest) if rest else None], block.elements)


def learn_template(roots: Sequence[Element]) -> tuple[Template, list[list[Row]]] | None:
    """The template of the pages' main list, and the rows that it finds on each."""
    chosen = choose_locator([PageLists.of(root) for root in roots])
    if chosen is None:
        return None
    locator, lists = chosen
    pieces = [[pieces_of(block) for block in blocks] for blocks in lists]
    highlights = find_highlights(record for page in pieces for record in page)
    pages = [[cells_of(record, highlights) for record in page] for page in pieces]
    records = [cells[:MOST_VALUES] for page in pages for cells in page]
    labels = find_labels(records)
    template = Template(locator, highlights, learn_slots(tokens_of(cells, labels) for cells in records))
    rows = [list(template._aligned(blocks, page)) for blocks, page in zip(lists, pages, strict=True)]
    return _without_empty_columns(template, rows) if any(rows) else None


def _without_empty_columns(template: Template, pages: list[list[Row]]) -> tuple[Template, list[list[Row]]]:
    """A column founded early is left empty when its values fit a later one better."""
    filled = Counter(index for rows in pages for row in rows for index, cell in enumerate(row.cells) if cell)
    kept = [index for index in range(len(template.slots)) if filled[index]]
    return (
        replace(template, slots=tuple(template.slots[index] for index in kept)),
        [[Row([row.cells[index] for index in (*kept, -1)], row.elements) for row in rows] for rows in pages],
    )
