"""Options that several commands share."""

from contextlib import AbstractContextManager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from minerador.knowledge_base import KnowledgeBase


class RowFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSONL = "jsonl"


DEFAULT_KB = Path("minerador-kb")

KbOption = Annotated[Path, typer.Option("--kb", metavar="DIR", help="The knowledge base.")]
FormatOption = Annotated[RowFormat, typer.Option("--format", help="How to write the rows.")]
ProxyOption = Annotated[str | None, typer.Option(metavar="URL", help="An HTTP proxy; it also resolves names.")]
RenderOption = Annotated[bool, typer.Option("--render", help="Run empty script shells in Chromium.")]


def open_kb(path: Path, *, create: bool = False) -> "AbstractContextManager[KnowledgeBase]":
    from minerador.knowledge_base import KnowledgeBase, creating

    return creating(path) if create else KnowledgeBase(path)
