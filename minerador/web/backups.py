"""A knowledge base as one file, since someone with only a browser cannot copy its folders."""

import tempfile
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from minerador.knowledge_base import KnowledgeBase
from minerador.store.database import FILE_NAME

_FOLDERS = ("background", "models", "pages")


def write_backup(base: KnowledgeBase, out: BinaryIO) -> None:
    """A ZIP file that unpacks into a knowledge base."""
    with tempfile.TemporaryDirectory() as folder, ZipFile(out, "w", strict_timestamps=False) as archive:
        base.backup(database := Path(folder, FILE_NAME))
        archive.write(database, FILE_NAME, ZIP_DEFLATED)
        for path in (path for name in _FOLDERS for path in sorted((base.path / name).rglob("*"))):
            archive.write(path, path.relative_to(base.path))
