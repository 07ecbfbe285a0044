"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class RowFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSONL = "jsonl"


DEFAULT_KB = Path("minerador-kb")

KbOption = Annotated[Path, typer.Option("--kb", metavar="DIR", help="The knowledge base.")]
FormatOption = Annotated[RowFormat, typer.Option("--format", help="How to write the rows.")]
