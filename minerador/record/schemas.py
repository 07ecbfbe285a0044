"""The DTD and XSD of the XML export, generated from the ontology."""

from collections.abc import Iterator

from lxml import etree
from lxml.builder import ElementMaker

from minerador.ontology import Field, Ontology, XmlLayout
from minerador.record.loading import load_ontology
from minerador.record.xml import RECORD_TAG, Element
from minerador.resources import resource

_NOTICE = " Generated from the ontology; do not edit. "
_XS = "http://www.w3.org/2001/XMLSchema"
# What an export holds beside its records, with the required and the optional attributes of each.
_ENVELOPE = {
    "ontologia": (("nome",), ()),
    "correcao": (("site", "campo", "acao", "data"), ("anterior", "vizinhos")),
    "historico": (("site", "produto", "data"), ("homonimo", "sku", "preco", "moeda", "disponibilidade")),
    "bloqueio": (("site",), ()),
}
_TOP = ("ontologia", RECORD_TAG, "correcao", "historico", "bloqueio")


def dtd(ontology: Ontology) -> str:
    lines = [f"<!--{_NOTICE}-->", f"<!ELEMENT empresas ({', '.join(f'{tag}*' for tag in _TOP)})>"]
    for tag, (required, optional) in _ENVELOPE.items():
        attributes = (f"{name} CDATA #{'REQUIRED' if name in required else 'IMPLIED'}" for name in required + optional)
        lines += [f"<!ELEMENT {tag} (#PCDATA)>", f"<!ATTLIST {tag} {' '.join(attributes)}>"]
    lines += dict.fromkeys(_declarations(RECORD_TAG, ontology.xml_layout))
    return "\n".join(lines) + "\n"


def xsd(ontology: Ontology) -> str:
    xs = ElementMaker(namespace=_XS, nsmap={"xs": _XS})
    any_number = {"minOccurs": "0", "maxOccurs": "unbounded"}

    def content(layout: XmlLayout) -> Element:
        sequence = xs.sequence()
        for tag, entry in layout.items():
            bounds = {"": {}, "?": {"minOccurs": "0"}, "*": any_number}[_occurrence(entry)]
            if isinstance(entry, Field) and not entry.parts:
                sequence.append(xs.element(bounds, name=tag, type=f"xs:{entry.datatype}"))
            else:
                sequence.append(xs.element(content(_children(entry)), bounds, name=tag))
        return xs.complexType(sequence)

    def annex(tag: str) -> Element:
        uses = zip(_ENVELOPE[tag], ("required", "optional"), strict=True)
        attributes = [xs.attribute(name=name, type="xs:string", use=use) for names, use in uses for name in names]
        text = xs.complexType(xs.simpleContent(xs.extension(*attributes, base="xs:string")))
        return xs.element(text, any_number, name=tag)

    envelope = xs.sequence(*(annex(tag) if tag in _ENVELOPE else xs.element(any_number, ref=tag) for tag in _TOP))
    schema = xs.schema(
        xs.element(xs.complexType(envelope), name="empresas"), xs.element(content(ontology.xml_layout), name=RECORD_TAG)
    )
    return f"<!--{_NOTICE}-->\n" + etree.tostring(schema, encoding="unicode", pretty_print=True)


def _declarations(tag: str, layout: XmlLayout) -> Iterator[str]:
    model = ", ".join(child + _occurrence(entry) for child, entry in layout.items())
    yield f"<!ELEMENT {tag} ({model or '#PCDATA'})>"
    for child, entry in layout.items():
        yield from _declarations(child, _children(entry))


def _children(entry: Field | XmlLayout) -> XmlLayout:
    return entry.xml_layout if isinstance(entry, Field) else entry


def _occurrence(entry: Field | XmlLayout) -> str:
    if isinstance(entry, dict):
        return "?"
    return "*" if entry.many else "" if entry.name == "site" else "?"


if __name__ == "__main__":
    for suffix, generate in (("dtd", dtd), ("xsd", xsd)):
        resource("ontology", f"company.{suffix}").write_text(generate(load_ontology()), encoding="utf-8")
