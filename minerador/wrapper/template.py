"""The default method: learns where a site keeps its main list and what its columns are, and reads pages with that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import zip_longest

from minerador.page.dom import Element
from minerador.wrapper.alignment import MOST_VALUES, Aligner, Slot, Tokenizer, find_labels, learn_slots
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
        [rows] = self._aligned([blocks], [records])
        placed = sum(cell is not None for row in rows for cell in row.cells[:-1])
        return (
            rows if placed >= _LEAST_PLACED * sum(min(len(cells), self.width, MOST_VALUES) for cells in records) else []
        )

    def _aligned(self, lists: Sequence[Sequence[Block]], pages: Sequence[Sequence[Sequence[Cell]]]) -> list[list[Row]]:
        """The rows of each page, from the blocks of its list and their cells."""
        positions = cache(Aligner(self.slots).positions)
        tokens_of = Tokenizer({token.label for slot in self.slots for token in slot}).tokens_of
        return [
            [
                self._row(block, cells, positions(tokens_of(cells[:MOST_VALUES])))
                for block, cells in zip(blocks, records, strict=True)
                if cells
            ]
            for blocks, records in zip(lists, pages, strict=True)
        ]

    def _row(self, block: Block, cells: Sequence[Cell], columns: Sequence[int | None]) -> Row:
        placed: list[Cell | None] = [None] * len(self.slots)
        unplaced = []
        for cell, column in zip_longest(cells, columns):
            if column is None:
                unplaced.append(cell.text)
            else:
                placed[column] = cell
        return Row([*placed, Cell(" ".join(unplaced)) if unplaced else None], block.elements)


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
    tokenizer = Tokenizer(find_labels(records))
    template = Template(locator, highlights, learn_slots(map(tokenizer.tokens_of, records)))
    rows = template._aligned(lists, pages)
    return _without_empty_columns(template, rows) if any(rows) else None


def _without_empty_columns(template: Template, pages: list[list[Row]]) -> tuple[Template, list[list[Row]]]:
    """A column founded early is left empty when its values fit a later one better."""
    filled = {index for rows in pages for row in rows for index, cell in enumerate(row.cells) if cell}
    kept = [index for index in range(len(template.slots)) if index in filled]
    if len(kept) == len(template.slots):
        return template, pages
    return (
        replace(template, slots=tuple(template.slots[index] for index in kept)),
        [[Row([row.cells[index] for index in (*kept, -1)], row.elements) for row in rows] for rows in pages],
    )
