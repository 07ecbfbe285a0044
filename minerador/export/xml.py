"""One `<empresas>` document, with the extensions, corrections and history that `import` needs to rebuild it all."""

from collections.abc import Iterator
from typing import TextIO

from lxml import etree

from minerador.record.xml import Element, to_element
from minerador.store.store import Store
from minerador.store.xml_extras import extra_elements


def write(store: Store, out: TextIO) -> None:
    out.write('<?xml version="1.0" encoding="UTF-8"?>\n<empresas>\n')
    out.writelines(etree.tostring(element, encoding="unicode", pretty_print=True) for element in _elements(store))
    out.write("</empresas>\n")


def _elements(store: Store) -> Iterator[Element]:
    for extension in store.extensions():
        element = etree.Element("ontologia", nome=extension.name)
        element.text = extension.turtle
        yield element
    ontology = store.ontology()
    yield from (to_element(company, ontology) for company in store.companies())
    yield from extra_elements(store)
