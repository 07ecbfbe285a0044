"""What an XML export holds after the records, so that `import` can rebuild it all: corrections, history and blocks."""

import json
from collections.abc import Iterator, Mapping
from decimal import Decimal

from lxml import etree

from minerador.errors import MineradorError
from minerador.record.corrections import UNCORRECTABLE, Correction, decode
from minerador.record.xml import Element
from minerador.store.store import Store

_ACTIONS = {"incluir": False, "remover": True}

_HISTORY = {
    "product": "produto",
    "namesake": "homonimo",
    "sku": "sku",
    "price": "preco",
    "currency": "moeda",
    "availability": "disponibilidade",
    "seen_at": "data",
}
"""The attribute for each column."""


def extra_elements(store: Store) -> Iterator[Element]:
    actions = {removes: action for action, removes in _ACTIONS.items()}
    known = {field.name for field in store.ontology().fields}
    for fix in store.corrections():
        if fix.field in known:
            attributes = {"site": fix.site, "campo": fix.field, "acao": actions[fix.removes], "data": fix.made_at}
            if fix.old is not None:
                attributes |= {"anterior": json.dumps(fix.old), "vizinhos": json.dumps(fix.beside)}
            yield _element("correcao", attributes, fix.value)
    rows = store.database.execute(
        "SELECT name, history.* FROM sites JOIN history USING (id) WHERE same_as IS NULL ORDER BY name, history.rowid"
    )
    for row in rows:
        yield _element("historico", {"site": row["name"], **{name: row[column] for column, name in _HISTORY.items()}})
    yield from (_element("bloqueio", {"site": name}) for name in store.blocked())


def error_at(element: Element, cause: str) -> MineradorError:
    return MineradorError(f"line {element.sourceline}: {cause}")


def _element(tag: str, attributes: Mapping[str, object], text: str | None = None) -> Element:
    element = etree.Element(tag, {name: str(value) for name, value in attributes.items() if value})
    element.text = text
    return element


class ExtrasReader:
    """Make it before the file's records are saved."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._last_row = store.database.value("SELECT coalesce(max(rowid), 0) FROM history")
        self._earlier_states: dict[int, set[tuple[object, ...]]] = {}

    def read(self, element: Element) -> None:
        readers = {"correcao": self._correction, "historico": self._state, "bloqueio": self._block}
        if (reader := readers.get(str(element.tag))) is None:
            raise error_at(element, f"<{element.tag!s}> cannot stand in <empresas>")
        try:
            if not self._store.is_blocked(element.attrib["site"]):
                reader(element, element.attrib["site"])
        except (KeyError, ValueError, TypeError, ArithmeticError) as error:
            raise error_at(element, f"<{element.tag!s}> is damaged: {error}") from error

    def _correction(self, element: Element, site: str) -> None:
        field = self._store.ontology().field(element.attrib["campo"])
        if field.name in UNCORRECTABLE or not element.text:
            raise ValueError(f"{field.name} cannot take it")
        old, beside = (tuple(map(str, json.loads(element.get(name, "[]")))) for name in ("anterior", "vizinhos"))
        for text in (element.text, *old, *beside):
            decode(field, text)
        made = site, field.name, element.text, _ACTIONS[element.attrib["acao"]], element.attrib["data"]
        self._store.add_corrections([Correction(*made, old if "anterior" in element.attrib else None, beside)])

    def _state(self, element: Element, site: str) -> None:
        database, site_id = self._store.database, self._store.record_id(site)
        if site_id not in self._earlier_states:
            # The file's own history takes the place of the rows that its record has just given.
            database.execute("DELETE FROM history WHERE id = ? AND rowid > ?", site_id, self._last_row)
            self._earlier_states[site_id] = set(
                map(tuple, database.execute("SELECT * FROM history WHERE id = ?", site_id))
            )
            self._store.touch(site_id)
        price = format(Decimal(element.attrib["preco"]), "f") if element.get("preco") else None
        product = element.attrib["produto"], int(element.get("homonimo", 0)), element.get("sku")
        row = site_id, *product, price, element.get("moeda"), element.get("disponibilidade"), element.attrib["data"]
        if row not in self._earlier_states[site_id]:
            database.execute("INSERT INTO history VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *row)

    def _block(self, _: Element, site: str) -> None:
        """An import removes nothing, so a site that this knowledge base holds is not blocked."""
        if not self._store.knows(site):
            self._store.block([site])
