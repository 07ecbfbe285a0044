"""A Company to and from its XML record, as the ontology lays it out."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from lxml import etree

from minerador.errors import MineradorError
from minerador.ontology import Datatype, Field, Ontology, XmlLayout
from minerador.record.company import STRUCTURES, Company
from minerador.text import xml_safe

Element = etree._Element
RECORD_TAG = "empresa"


def to_xml(company: Company, ontology: Ontology) -> str:
    # Joining text is several times quicker than building a tree, and a record is written for every site.
    return xml_safe(f"<{RECORD_TAG}>{_group(ontology.xml_layout, company)}</{RECORD_TAG}>")


def to_element(company: Company, ontology: Ontology) -> Element:
    return _parse(to_xml(company, ontology))


def from_xml(text: str, ontology: Ontology) -> Company:
    """Read a record that we wrote. Elements of an extension that is gone are passed over."""
    return RecordReader(ontology).read(_parse(text))


def _parse(text: str) -> Element:
    return etree.fromstring(text, etree.XMLParser(resolve_entities=False, huge_tree=True))


def _group(layout: XmlLayout, company: Company) -> str:
    elements = []
    for tag, entry in layout.items():
        if isinstance(entry, dict):
            contents = [inner] if (inner := _group(entry, company)) else []
        else:
            contents = [_content(entry, value) for value in company.values_of(entry.name)]
        elements += [f"<{tag}>{content}</{tag}>" for content in contents]
    return "".join(elements)


def _content(field: Field, value: Any) -> str:
    if isinstance(value, str):
        if field.concepts:
            value = next((concept.portuguese for concept in field.concepts if concept.name == value), value)
        return str(value.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;"))
    if field.parts:
        return "".join(
            [
                f"<{tag}>{_content(part, held)}</{tag}>"
                for tag, part in field.xml_layout.items()
                if isinstance(part, Field) and (held := getattr(value, part.name)) is not None and held is not False
            ]
        )
    return format(value, "f") if field.datatype is Datatype.DECIMAL else str(value).lower()


_PARSERS: dict[Datatype, Callable[[str], Any]] = {
    Datatype.DECIMAL: Decimal,
    Datatype.FLOAT: float,
    Datatype.INTEGER: int,
    Datatype.BOOLEAN: lambda text: bool(("false", "true").index(text.lower())),
    Datatype.DATE: date.fromisoformat,
}


def stored_value(field: Field, text: str) -> Any:
    """The value whose `str` this is. None for a text from before the user gave their field its type."""
    try:
        value = _PARSERS.get(field.datatype, str)(text)
    except (ValueError, ArithmeticError):
        if field.shipped:
            raise
        return None
    return None if isinstance(value, Decimal) and not value.is_finite() else value


@dataclass
class RecordReader:
    """Reads elements in any order. An empty element is a missing value."""

    ontology: Ontology

    def read(self, record: Element) -> Company:
        values: dict[str, list[Any]] = {}
        self._collect(record, self.ontology.xml_layout, values)
        if "site" not in values:
            raise MineradorError(f"line {record.sourceline}: <{RECORD_TAG}> has no <site>")
        return Company(values["site"][0], extra=dict.fromkeys(self.ontology.taken_over, ())).with_values(values)

    def value(self, field: Field, text: str, element: Element) -> Any:
        if field.datatype is not Datatype.TEXT:
            return stored_value(field, text)
        if field.concepts:
            return next((concept.name for concept in field.concepts if concept.portuguese == text), text)
        return text

    def unexpected(self, element: Element) -> None:
        """Called for an element that the ontology has no place for."""

    def _collect(self, parent: Element, layout: XmlLayout, values: dict[str, list[Any]]) -> None:
        for element in parent:
            entry = layout.get(element.tag)  # type: ignore[arg-type]
            if isinstance(entry, dict):
                self._collect(element, entry, values)
            elif entry is None or (not entry.many and entry.name in values):
                self.unexpected(element)
            elif entry.structure:
                parts: dict[str, list[Any]] = {}
                self._collect(element, entry.xml_layout, parts)
                if parts:
                    structure = STRUCTURES[entry.structure](**{name: held[0] for name, held in parts.items()})
                    values.setdefault(entry.name, []).append(structure)
            elif len(element):
                self.unexpected(element[0])
            elif (text := (element.text or "").strip()) and (value := self.value(entry, text, element)) is not None:
                values.setdefault(entry.name, []).append(value)
