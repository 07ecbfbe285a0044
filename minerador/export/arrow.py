"""The knowledge base as typed Arrow tables, and those as Parquet."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from decimal import Context, Decimal
from itertools import islice
from typing import Any, BinaryIO, NamedTuple

from minerador.errors import MineradorError
from minerador.export.sheet import MINED, SHEETS
from minerador.ontology import Datatype, Field
from minerador.store.store import Store

try:
    import pyarrow as pa
    from pyarrow import parquet
except ImportError as error:
    raise MineradorError("Parquet and Arrow need pyarrow: pip install 'minerador[data]'") from error

BATCH_ROWS = 10_000
DIGITS, DECIMALS = 38, 12

_IN_OTHER_TABLES = ("addresses", "products", "evidence")
_STEP = Decimal(1).scaleb(-DECIMALS)


class _Type(NamedTuple):
    arrow: Any
    convert: Callable[[Any], Any] = lambda value: value


def table(store: Store, name: str) -> Any:
    return batches(store, name).read_all()


def write_parquet(store: Store, name: str, out: BinaryIO) -> None:
    reader = batches(store, name)
    with parquet.ParquetWriter(out, reader.schema, compression="zstd") as writer:
        for batch in reader:
            writer.write_batch(batch)


def batches(store: Store, name: str) -> Any:
    """A reader that holds one batch of rows at a time."""
    types, rows = _companies(store) if name == "companies" else _flat(store, name)
    schema = pa.schema({column: kind.arrow for column, kind in types.items()})

    def each_batch() -> Iterator[Any]:
        remaining = iter(rows)
        while batch := list(islice(remaining, BATCH_ROWS)):
            columns = zip(types.values(), zip(*batch, strict=True), strict=True)
            yield pa.record_batch([[_converted(kind, cell) for cell in cells] for kind, cells in columns], schema)

    return pa.RecordBatchReader.from_batches(schema, each_batch())


def _companies(store: Store) -> tuple[dict[str, _Type], Iterable[list[Any]]]:
    fields = [field for field in store.ontology().fields if field.name not in _IN_OTHER_TABLES]

    def cell(field: Field, values: tuple[Any, ...]) -> Any:
        missing = False if field.shipped and field.datatype is Datatype.BOOLEAN else None
        return next(iter(values), missing) if field.functional else values

    types = {field.name: _type_of(field) if field.functional else _list_of(_type_of(field)) for field in fields}
    return types, ([cell(field, company.values_of(field.name)) for field in fields] for company in store.companies())


def _flat(store: Store, name: str) -> tuple[dict[str, _Type], Iterable[list[Any]]]:
    """A column has the type of the ontology's part of that name; the history's are named as a product's."""
    sheet = SHEETS[name](store)
    parts = store.ontology().field("addresses" if name == "addresses" else "products").parts
    moment = _Type(pa.timestamp("ms", tz="UTC"), _moment)
    known = {part.name: _type_of(part) for part in parts} | {"fetched_at": moment, "seen_at": moment}
    text = _Type(pa.string())
    types = {
        name: text if name in sheet.theirs else known.get(name.removesuffix(MINED), text) for name in sheet.columns
    }
    return types, sheet.rows


def _type_of(field: Field) -> _Type:
    if field.parts:
        parts = {part.name: _type_of(part) for part in field.parts}
        return _Type(
            pa.struct({name: kind.arrow for name, kind in parts.items()}),
            lambda value: {name: _converted(kind, getattr(value, name)) for name, kind in parts.items()},
        )
    return {
        Datatype.TEXT: _Type(pa.string()),
        Datatype.DECIMAL: _Type(pa.decimal128(DIGITS, DECIMALS), _rounded),
        Datatype.FLOAT: _Type(pa.float64()),
        Datatype.INTEGER: _Type(pa.int64()),
        Datatype.BOOLEAN: _Type(pa.bool_()),
        Datatype.DATE: _Type(pa.date32()),
    }[field.datatype]


def _list_of(kind: _Type) -> _Type:
    return _Type(pa.list_(kind.arrow), lambda values: list(map(kind.convert, values)))


def _converted(kind: _Type, cell: Any) -> Any:
    return None if cell is None else kind.convert(cell)


def _rounded(number: Decimal) -> Decimal:
    if number.adjusted() >= DIGITS - DECIMALS:
        raise MineradorError(f"{number:f} is too large for an Arrow decimal")
    return number.quantize(_STEP, context=Context(prec=DIGITS))


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError as error:
        raise MineradorError(f"an imported record has {text!r} for a date; write it as 2026-12-01T09:30:00Z") from error
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
