"""From pages to records, by either method or by a saved wrapper."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from minerador.errors import MineradorError
from minerador.money import amounts as price
from minerador.page.dom import parse_html
from minerador.page.frame import is_frame_only
from minerador.page.page import Page
from minerador.wrapper.collector import collector_paused
from minerador.wrapper.columns import RESERVED_NAMES, Column, Role
from minerador.wrapper.labelling import label_columns
from minerador.wrapper.links import images_of, links_of
from minerador.wrapper.mait.extractor import learn_extractor
from minerador.wrapper.method import Method
from minerador.wrapper.rows import Row
from minerador.wrapper.template import learn_template
from minerador.wrapper.wrapper import Wrapper

_OTHER = Column("other")


@dataclass(frozen=True)
class Record:
    page: str
    """The URL of its page."""
    values: tuple[str | None, ...]
    """All the visible text, one value for each column of the listing, and None for a gap."""
    fields: Mapping[str, str | None]
    """The values by name, without constant labels, and with the record's own `url` and `image`."""
    links: tuple[str, ...]
    images: tuple[str, ...]


@dataclass(frozen=True)
class Listing:
    by_page: tuple[tuple[Record, ...], ...]
    """The records of each page, in the order that the pages were given."""
    columns: tuple[Column, ...]
    wrapper: Wrapper | None
    """What reads more pages of this kind, or None if no list was found."""

    @property
    def records(self) -> list[Record]:
        return [record for records in self.by_page for record in records]

    @property
    def headings(self) -> dict[str, str]:
        """For each field that a table has a heading over, that heading as written. No two are the same."""
        taken = {column.name for column in self.columns} | set(RESERVED_NAMES)
        found: dict[str, str] = {}
        for column in self.columns:
            if column.name and column.heading and column.name not in found:
                is_free = column.heading not in taken or column.heading == column.name
                found[column.name] = column.heading if is_free else f"{column.heading} ({column.name})"
                taken.add(found[column.name])
        return found


@collector_paused()
def find_records(pages: Sequence[Page], method: str = Method.DEFAULT, wrapper: Wrapper | None = None) -> Listing:
    """The records of the main list on pages of one site. A wrapper brings its own method, and must fit some page."""
    if method not in tuple(Method):
        raise MineradorError(f"there is no method {method!r}; choose {' or '.join(Method)}")
    if wrapper is not None:
        rows = [wrapper.reader.rows(page.root) for page in pages]
        if pages and not any(rows):
            raise MineradorError(_misfit(pages))
        return _listing(pages, rows, wrapper)
    learn = learn_extractor if method == Method.MAIT else learn_template
    if (learnt := learn([parse_html("") if is_frame_only(page) else page.root for page in pages])) is None:
        return Listing(((),) * len(pages), (), None)
    reader, rows = learnt
    columns = label_columns([row for page in rows for row in page], reader.width)
    return _listing(pages, rows, Wrapper(reader, columns))


def _misfit(pages: Sequence[Page]) -> str:
    where = pages[0].url if len(pages) == 1 else f"any of the {len(pages)} pages"
    return (
        f"the wrapper does not fit {where}: the list that it was learnt from is not there. "
        "If the site has changed its layout, learn and save a new wrapper"
    )


def _listing(pages: Sequence[Page], rows: Sequence[Sequence[Row]], wrapper: Wrapper) -> Listing:
    columns = wrapper.columns
    if any(any(row.cells[len(columns) :]) for page in rows for row in page):
        columns += (_OTHER,)
    by_page = (tuple(_record(row, page, columns) for row in found) for page, found in zip(pages, rows, strict=True))
    return Listing(tuple(by_page), columns, wrapper)


def _record(row: Row, page: Page, columns: Sequence[Column]) -> Record:
    cells = row.cells[: len(columns)]
    values = tuple(cell.text if cell else None for cell in cells)
    names = (cell.element for column, cell in zip(columns, cells, strict=True) if cell and column.role is Role.NAME)
    links, images = links_of(row.elements, page, next(names, None)), images_of(row.elements, page)
    fields = _fields(values, columns) | {"url": next(iter(links), None), "image": next(iter(images), None)}
    return Record(page.url, values, fields, links, images)


def _fields(values: Sequence[str | None], columns: Sequence[Column]) -> dict[str, str | None]:
    fields: dict[str, str | None] = {column.name: None for column in columns if column.name}
    for column, value in zip(columns, values, strict=True):
        if column.name and value and (text := value.removeprefix(column.prefix).strip()):
            earlier = fields[column.name]
            fields[column.name] = f"{earlier.rstrip(',;')}; {text}" if earlier else text
    # Many shops show an ordinary price in the element that a sale strikes out.
    if fields.get(Role.OLD_PRICE) and fields.get(Role.PRICE, "") is None and _count_prices(values) == 1:
        fields[Role.PRICE], fields[Role.OLD_PRICE] = fields[Role.OLD_PRICE], None
    return fields


def _count_prices(values: Sequence[str | None]) -> int:
    found = (each for value in values if value and len(value) <= 60 for each in price.find_prices(value))
    return sum(each.role in (price.Role.CURRENT, price.Role.OLD) for each in found)
