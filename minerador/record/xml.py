"""A Company to and from its XML record, as the ontology lays it out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from lxml import etree

from minerador.errors import MineradorError
from minerador.record.company import STRUCTURES, Company
from minerador.record.ontology import Datatype, Field, Ontology, XmlLayout
from minerador.text import xml_safe

Element = etree._Element
RECORD_TAG = "empresa"


def to_xml(company: Company, ontology: Ontology) -> str:
    return etree.tostring(to_element(company, ontology), encoding="unicode")


def to_element(company: Company, ontology: Ontology) -> Element:
    record = etree.Element(RECORD_TAG)
    _write(record, ontology.xml_layout, company.values_of)
    return record


def from_xml(text: str, ontology: Ontology) -> Company:
    """Read a record that we wrote. Elements of an extension that is gone are passed over."""
    return RecordReader(ontology).read(etree.fromstring(text, etree.XMLParser(resolve_entities=False, huge_tree=True)))


def _write(parent: Element, layout: XmlLayout, values_of: Callable[[str], Sequence[Any]]) -> None:
    for tag, entry in layout.items():
        if isinstance(entry, dict):
            group = etree.SubElement(parent, tag)
            _write(group, entry, values_of)
            if len(group) == 0:
                parent.remove(group)
            continue
        for value in values_of(entry.name):
            element = etree.SubElement(parent, tag)
            if not entry.parts:
                element.text = _text(entry, value)
                continue
            for part_tag, part in entry.xml_layout.items():
                if isinstance(part, Field) and (held := getattr(value, part.name)) is not None and held is not False:
                    etree.SubElement(element, part_tag).text = _text(part, held)


def _text(field: Field, value: Any) -> str:
    if field.datatype is Datatype.TEXT:
        known = next((concept for concept in field.concepts if concept.name == value), None) if field.concepts else None
        return known.portuguese if known else xml_safe(value)
    return format(value, "f") if field.datatype is Datatype.DECIMAL else str(value).lower()


_PARSERS: dict[Datatype, Callable[[str], Any]] = {
    Datatype.DECIMAL: Decimal,
    Datatype.FLOAT: float,
    Datatype.INTEGER: int,
    Datatype.BOOLEAN: lambda text: text == "true",
}


@dataclass
class RecordReader:
    """Reads elements in any order. An empty element is a missing value."""

    ontology: Ontology

    def read(self, record: Element) -> Company:
        values: dict[str, list[Any]] = {}
        self._collect(record, self.ontology.xml_layout, values)
        if "site" not in values:
            raise MineradorError(f"line {record.sourceline}: <{RECORD_TAG}> has no <site>")
        return Company(values["site"][0]).with_values(values)

    def value(self, field: Field, text: str, element: Element) -> Any:
        if field.datatype is not Datatype.TEXT:
            return _PARSERS[field.datatype](text)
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
            elif element.text and (text := element.text.strip()):
                values.setdefault(entry.name, []).append(self.value(entry, text, element))
