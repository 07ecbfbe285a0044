"""Records as rows and as XML."""

from collections.abc import Iterator, Sequence
from typing import Any

from lxml import etree

from minerador.text import xml_safe
from minerador.wrapper.finder import Listing, Record


def full_rows(listing: Listing, page_names: Sequence[str]) -> Iterator[dict[str, Any]]:
    """Everything about each record, for JSON Lines."""
    headings = listing.headings
    for name, record in _named(listing, page_names):
        yield {
            "page": name,
            "values": record.values,
            "fields": record.fields,
            "headings": headings,
            "links": record.links,
            "images": record.images,
        }


def flat_rows(listing: Listing, page_names: Sequence[str]) -> Iterator[dict[str, Any]]:
    """The named fields of each record, for a sheet. A table keeps its own headings."""
    headings = listing.headings
    for name, record in _named(listing, page_names):
        yield {"page": name} | {headings.get(field, field): value for field, value in record.fields.items()}


def to_xml(listing: Listing, page_names: Sequence[str]) -> str:
    """A gap has no element. Names stand in attributes, since a page's labels need not be XML names."""
    root, headings = etree.Element("records"), listing.headings
    for name, record in _named(listing, page_names):
        element = etree.SubElement(root, "record", page=xml_safe(name))
        for field, value in record.fields.items():
            if value is not None:
                heading = {"heading": xml_safe(headings[field])} if field in headings else {}
                etree.SubElement(element, "field", {"name": xml_safe(field)} | heading).text = xml_safe(value)
        for tag, urls in (("link", record.links), ("image", record.images)):
            for url in urls:
                etree.SubElement(element, tag).text = xml_safe(url)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + etree.tostring(root, encoding="unicode", pretty_print=True)


def _named(listing: Listing, page_names: Sequence[str]) -> Iterator[tuple[str, Record]]:
    return ((name, record) for name, records in zip(page_names, listing.by_page, strict=True) for record in records)
