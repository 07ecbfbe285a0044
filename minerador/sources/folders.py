"""A folder of saved pages as one site."""

from pathlib import Path
from urllib.parse import quote

from minerador.page.page import Page


def read_folder(name: str, folder: Path) -> list[Page]:
    pages = []
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            relative = path.relative_to(folder).as_posix().removesuffix("index.html")
            pages.append(Page.from_file(path, f"http://{name}/{quote(relative)}"))
    return sorted(pages, key=lambda page: (page.url.count("/"), page.url))
