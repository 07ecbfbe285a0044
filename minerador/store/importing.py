"""Reads XML records as people and other programs write them, into a knowledge base."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lxml import etree

from minerador.errors import MineradorError
from minerador.fields.address.value import complete
from minerador.fields.product.value import with_quantity
from minerador.money.currencies import currency_of
from minerador.ontology import Datatype, Field
from minerador.record.company import Company
from minerador.record.typed_values import read_value
from minerador.record.xml import RECORD_TAG, Element, RecordReader
from minerador.sources.names import site_name
from minerador.store.store import Store
from minerador.store.xml_extras import ExtrasReader, error_at
from minerador.tables.decoding import open_text
from minerador.text import tidy

_DECLARATION = re.compile(r"\A(\s*)<\?xml\s[^>]*\?>")
_PLACE = re.compile(r", line \d+, column \d+$")
_CHUNK = 1 << 16


def import_xml(store: Store, path: Path, warn: Callable[[str], None]) -> int:
    """Add the file's records and return their number. A fault anywhere in the file changes nothing."""
    count = 0
    try:
        with store.database.transaction():
            extras = ExtrasReader(store)
            for element in _top_elements(path):
                if element.tag == "ontologia":
                    store.add_extension(element.get("nome", "imported.ttl"), element.text or "")
                elif element.tag != RECORD_TAG:
                    extras.read(element)
                elif store.is_blocked((company := _record(store, element)).site):
                    warn(f"{path}, line {element.sourceline}: {company.site} is blocked, and was left out")
                else:
                    store.save_record(company)
                    count += 1
    except etree.XMLSyntaxError as error:
        cause = _PLACE.sub("", error.msg)
        raise MineradorError(f"{path}, line {error.lineno or 1}: not well-formed XML: {cause}") from error
    except MineradorError as error:
        raise MineradorError(f"{path}, {error}") if str(error).startswith("line ") else error from None
    return count


def _top_elements(path: Path) -> Iterator[Element]:
    """The root if it is one record, else its children, each dropped from memory once read."""
    parser = etree.XMLPullParser(
        ("end",), resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True
    )
    for chunk in _chunks(path):
        if chunk:
            parser.feed(chunk)
        else:
            parser.close()
        for _, element in parser.read_events():
            assert isinstance(element, Element)
            element.tag = str(element.tag).rpartition("}")[2]
            parent = element.getparent()
            if parent is None and element.tag not in (RECORD_TAG, "empresas"):
                raise error_at(element, f"the root is <{element.tag}>, not <{RECORD_TAG}> or <empresas>")
            if parent is None and element.tag == RECORD_TAG:
                yield element
            elif parent is not None and parent.getparent() is None and str(parent.tag).endswith("empresas"):
                yield element
                parent.remove(element)


def _chunks(path: Path) -> Iterator[str]:
    # Editors change a file's encoding and leave its declaration, so the bytes decide.
    with open_text(path) as file:
        yield _DECLARATION.sub(r"\1", file.read(_CHUNK)) or " "
        while chunk := file.read(_CHUNK):
            yield chunk
    yield ""


def _record(store: Store, element: Element) -> Company:
    company = _TypedRecordReader(store.ontology()).read(element)
    return replace(company, products=tuple(map(with_quantity, company.products)))


@dataclass
class _TypedRecordReader(RecordReader):
    country: str | None = None
    is_ours: bool = False

    def read(self, record: Element) -> Company:
        # A record with evidence came from an export: it is in standard form, and what it lacks is unknown.
        self.is_ours = record.find(self.ontology.field("evidence").xml_path[0]) is not None
        if self.is_ours:
            self.country = record.findtext(self.ontology.field("country").xml_path[0])
            return super().read(record)
        # Phones and prices are read by the country, which the addresses give.
        located = _Locator(self.ontology).read(record)
        addresses = tuple(map(complete, located.addresses))
        self.country = located.country or next((address.country for address in addresses if address.country), None)
        company = super().read(record)
        currency = currency_of(self.country)
        products = tuple(
            product if product.price is None or product.currency else replace(product, currency=currency)
            for product in company.products
        )
        return replace(
            company, country=self.country, addresses=tuple(map(complete, company.addresses)), products=products
        )

    def value(self, field: Field, text: str, element: Element) -> Any:
        if self.is_ours and field.datatype is Datatype.TEXT and not _was_typed(field, text):
            return super().value(field, text, element)
        if field.name == "site":
            return site_name(text) or tidy(text)
        try:
            return read_value(field, text, self.country)
        except MineradorError as error:
            raise error_at(element, f"<{element.tag!s}>: {error}") from error

    def unexpected(self, element: Element) -> None:
        if not "".join(element.itertext()).strip():
            return
        parent = element.getparent()
        assert parent is not None
        if parent.find(str(element.tag)) is not element:
            raise error_at(element, f"<{parent.tag!s}> takes only one <{element.tag!s}>")
        raise error_at(
            element, f"the ontology has no <{element.tag!s}> in <{parent.tag!s}>; declare it with --ontology"
        )


def _was_typed(field: Field, text: str) -> bool:
    """Whether someone has edited a phone or an e-mail address in an export."""
    if field.value_type == "phone":
        return not re.fullmatch(r"\+\d+", text)
    return field.value_type == "email" and text != text.lower()


class _Locator(RecordReader):
    """Reads a record only for its places, so it judges no value."""

    def value(self, field: Field, text: str, element: Element) -> Any:
        return text.upper() if field.value_type == "country" else tidy(text)
