"""The links and images of a record, as absolute URLs."""

from collections.abc import Iterable, Iterator, Sequence

from minerador.page.dom import Element
from minerador.page.page import Page
from minerador.text import tidy

# Pages that load images late keep a placeholder in `src`, so it is asked after the others.
_IMAGE_SOURCES = ("data-src", "data-original", "data-lazy-src", "data-lazy", "src", "data-srcset", "srcset")
_LEADS_NOWHERE = ("#", "javascript:", "data:", "vbscript:")


def links_of(elements: Sequence[Element], page: Page, named_by: Element | None) -> tuple[str, ...]:
    """The link on the record's name comes first."""
    around = [named_by, *named_by.iterancestors("a")] if named_by is not None else []
    inside = (link for element in elements for link in element.iter("a"))
    return _resolved((link.get("href", "") for link in (*around, *inside) if link.tag == "a"), page)


def images_of(elements: Sequence[Element], page: Page) -> tuple[str, ...]:
    images = (image for element in elements for image in element.iter("img") if not _is_spacer(image))
    return _resolved((next(_sources(image), "") for image in images), page)


def _is_spacer(image: Element) -> bool:
    return image.get("width") in ("0", "1") or image.get("height") in ("0", "1")


def _sources(image: Element) -> Iterator[str]:
    for attribute in _IMAGE_SOURCES:
        if (source := image.get(attribute, "").strip()) and not source.startswith("data:"):
            yield source.split()[0].rstrip(",") if attribute.endswith("srcset") else source


def _resolved(references: Iterable[str], page: Page) -> tuple[str, ...]:
    distinct = dict.fromkeys(reference.strip() for reference in references)
    urls = (
        tidy(each) if each.startswith(("https://", "http://")) else page.resolve(each)
        for each in distinct
        if each and not tidy(each).lower().startswith(_LEADS_NOWHERE)
    )
    return tuple(dict.fromkeys(url for url in urls if url))
