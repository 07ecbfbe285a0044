"""One `<empresas>` document, with the extensions and corrections that `import` needs to rebuild it all."""

from collections.abc import Iterator
from typing import TextIO

from lxml import etree

from minerador.record.xml import Element, to_element
from minerador.store.importing import ACTIONS
from minerador.store.store import Store


def write(store: Store, out: TextIO) -> None:
    out.write('<?xml version="1.0" encoding="UTF-8"?>\n<empresas>\n')
    out.writelines(etree.tostring(element, encoding="unicode", pretty_print=True) for element in _elements(store))
    out.write("</empresas>\n")


def _elements(store: Store) -> Iterator[Element]:
    for extension in store.extensions():
        yield _element("ontologia", extension.turtle, nome=extension.name)
    ontology = store.ontology()
    yield from (to_element(company, ontology) for company in store.companies())
    actions = {removes: action for action, removes in ACTIONS.items()}
    known = {field.name for field in ontology.fields}
    for fix in store.corrections():
        if fix.field in known:
            yield _element(
                "correcao", fix.value, site=fix.site, campo=fix.field, acao=actions[fix.removes], data=fix.made_at
            )


def _element(tag: str, text: str, **attributes: str) -> Element:
    element = etree.Element(tag, attributes)
    element.text = text
    return element
