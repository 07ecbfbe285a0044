"""The knowledge base's methods for getting its records out."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from minerador.answers.basket.plan import Plan
from minerador.arguments import StrPath
from minerador.export import formats
from minerador.export.impersonal import ImpersonalStore
from minerador.export.plan import write_plan
from minerador.store.store import Store


class Exports:
    store: Store

    def export(
        self,
        out: StrPath | BinaryIO,
        format: str | None = None,
        *,
        products: bool = False,
        failed: bool = False,
        table: str | None = None,
        personal: bool = True,
    ) -> None:
        """Write everything to a path or a binary file, as `minerador export` does."""
        path = Path(out) if isinstance(out, str | PathLike) else None
        format = format or formats.format_named_by(path)
        table = "offers" if products else table
        with self._exported(personal) as store:
            if not isinstance(out, str | PathLike):
                formats.export(store, format, out, table=table, failed=failed)
            elif path and format == "parquet" and not (table or failed) and formats.names_a_folder(path):
                formats.export_parquet_folder(store, path)
            else:
                with formats.replacing(Path(out)) as file:
                    formats.export(store, format, file, table=table, failed=failed)

    def export_plan(self, plan: Plan, out: StrPath | BinaryIO, format: str | None = None) -> None:
        """Write what `buy` gave as `xlsx`, `csv` or `jsonl`. With no format, the path's ending decides."""
        write_plan(plan, out, format)

    def table(self, name: str = "companies", *, personal: bool = True) -> Any:
        """`companies`, `addresses`, `offers` or `history` as a `pyarrow.Table`; `.to_pandas()` makes a data frame."""
        from minerador.export import arrow

        formats.check_table(name)
        with self._exported(personal) as store:
            return arrow.table(store, name)

    @contextmanager
    def _exported(self, personal: bool) -> Iterator[Store]:
        if personal:
            yield self.store
        else:
            with closing(ImpersonalStore(self.store.folder)) as store:
                yield store
