"""A plan of `buy`, as a file to order from."""

from os import PathLike
from pathlib import Path
from typing import BinaryIO

from minerador.answers.basket.plan import Plan
from minerador.arguments import StrPath
from minerador.errors import MineradorError
from minerador.export.formats import replacing, write_sheet
from minerador.export.sheet import Sheet

_FORMATS = ("xlsx", "csv", "jsonl")


def write_plan(plan: Plan, out: StrPath | BinaryIO, file_format: str | None = None) -> None:
    if isinstance(out, str | PathLike):
        with replacing(Path(out)) as file:
            write_plan(plan, file, file_format or Path(out).suffix.lower().removeprefix("."))
        return
    if file_format not in _FORMATS:
        raise MineradorError(f"a plan is saved as {', '.join(_FORMATS)}, and not as {file_format or 'a bare name'}")
    columns = [name for name in plan.columns if name != "position"]
    rows = [[row[name] for name in columns] for row in plan]
    if file_format == "xlsx":  # Outside the column of costs, so that it still adds up to the total.
        rows += [[], *([line] for line in (*plan.summary(), *(f"Warning: {each}" for each in plan.warnings)))]
    write_sheet(Sheet(columns, rows), file_format, out)
