"""Files that come from a browser."""

import re
from pathlib import Path

from fastapi import UploadFile

from minerador.errors import MineradorError

MAX_BODY_BYTES = 50_000_000
MAX_TABLE_BYTES = 5_000_000
"""For a table that is read while its page waits."""


def harmless_name(given: str) -> str:
    """The file's own name, for messages, with nothing in it that could lead out of a folder."""
    return re.sub(r"[^\w. ()-]", "_", re.split(r"[/\\]", given)[-1])[-60:].strip(". ") or "sheet"


def given_table(file: UploadFile | None, text: str, text_name: str) -> tuple[str, bytes]:
    """The name and content of an uploaded table, or else of a pasted one."""
    name, content = text_name, text.encode()
    if file and file.filename:
        name, content = harmless_name(file.filename), file.file.read(MAX_TABLE_BYTES + 1)
        if not content.strip():
            raise MineradorError(f"{name} is empty")
    if len(content) > MAX_TABLE_BYTES:
        raise MineradorError(f"{name} is larger than {MAX_TABLE_BYTES // 1_000_000} MB, the most that this page takes")
    return name, content


def without_folder(message: str, folder: Path) -> str:
    """The user knows a file by its name, and not by where it was put."""
    return message.replace(str(folder / "_")[:-1], "")
