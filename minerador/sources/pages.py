"""Single pages by file name or URL, for the commands that look at pages and not at sites."""

from collections.abc import Sequence
from pathlib import Path

from minerador.page.page import Page


def load_pages(arguments: Sequence[str]) -> list[Page]:
    """One page for each argument, in the same order."""
    return [Page.from_file(Path(argument)) for argument in arguments]
