"""Lists of web addresses."""

from collections.abc import Iterator
from pathlib import Path

from minerador.page.site import Status
from minerador.sources.target import Target, address_target


def read_list(path: Path, url_column: str | None) -> Iterator[Target]:
    for line in path.read_text(encoding="utf-8-sig").splitlines():
        if line.strip():
            yield address_target(line) or Target(line, refusal=(Status.INVALID, "not a web address"))
