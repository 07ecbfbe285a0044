"""schema.org items from JSON-LD, microdata and RDFa, in one shape."""

import html
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from lxml import etree

from minerador.page.dom import Element
from minerador.page.lines import text_of
from minerador.text import tidy

MAX_ITEM_DEPTH = 30
MAX_BLOCK_DOCUMENTS = 10
MAX_VALUE_ELEMENTS = 100

_SCOPES = etree.XPath("/descendant::*/@itemscope | /descendant::*/@typeof")
_WRAPPING = re.compile(r"^\s*(?:(?://|/\*)?\s*<!\[CDATA\[\s*(?:\*/)?|<!--)")
_TRAILING_COMMA = re.compile(r",\s*(?=[}\]])")
_RAW_QUOTE = re.compile(r'(?<=[^\s{\[:,\\])"(?!\s*[:,}\]])|(?<=[\w.!?] )"(?=\w)')
_VALUE_ATTRIBUTES = {"a": "href", "link": "href", "img": "src", "time": "datetime", "data": "value"}
_TEXT_PROPERTIES = frozenset(("name", "legalName", "brand", "telephone", "faxNumber", "streetAddress", "price"))


class _Syntax(NamedTuple):
    """The attributes by which markup in the tree opens an item, and gives its types and properties."""

    name: str
    scope: str
    types: str
    properties: str


_IN_THE_TREE = (
    _Syntax("microdata", "itemscope", "itemtype", "itemprop"),
    _Syntax("rdfa", "typeof", "typeof", "property"),
)


@dataclass(eq=False, slots=True)
class Item:
    """A thing that the page describes. Types and property names carry no `schema.org` prefix.

    Items may refer to each other in a circle.
    """

    types: tuple[str, ...]
    syntax: str
    parent: "Item | None" = None
    role: str = ""
    """The property of `parent` whose value this item is, such as `author`. A reference to it by `@id` sets neither."""
    element: Element | None = None
    properties: dict[str, list["str | Item"]] = field(default_factory=dict)

    def texts(self, name: str) -> list[str]:
        return [value for value in self.properties.get(name, ()) if isinstance(value, str)]

    def text(self, name: str) -> str | None:
        return next(iter(self.texts(name)), None)

    def children(self, name: str) -> list["Item"]:
        return [value for value in self.properties.get(name, ()) if isinstance(value, Item)]


def read_items(root: Element, scripts: Iterable[Element]) -> list[Item]:
    """Every item, nested ones too, each before its children."""
    items: list[Item] = []
    for script in scripts:
        if "ld+json" in script.get("type", "").lower() and script.text:
            for document in _json_documents(script.text):
                _add_json(document, None, "", items, 0)
    items = _with_references_followed(items)
    used = {attribute.attrname for attribute in _SCOPES(root)}
    return items + [item for syntax in _IN_THE_TREE if syntax.scope in used for item in _tree_items(root, syntax)]


def _with_references_followed(items: list[Item]) -> list[Item]:
    """An item that is only an `@id` gives way to the item that it names, or else to the name as a text."""
    references = dict.fromkeys(item for item in items if item.parent and item.properties.keys() == {"@id"})
    described = [item for item in items if item not in references]
    named = {item.text("@id"): item for item in reversed(described)}
    for owner in dict.fromkeys(reference.parent for reference in references if reference.parent):
        for values in owner.properties.values():
            for index, value in enumerate(values):
                if isinstance(value, Item) and value in references and (name := value.text("@id")):
                    values[index] = named.get(name, name)
    return described


def _json_documents(source: str) -> Iterator[Any]:
    # Numbers stay text, so that a price keeps its exact digits.
    decoder = json.JSONDecoder(strict=False, parse_float=str, parse_int=str)
    source = _WRAPPING.sub("", source).strip()
    for _ in range(MAX_BLOCK_DOCUMENTS):
        if not source.startswith(("{", "[")):
            return
        for attempt in _repairs(source):
            try:
                document, end = decoder.raw_decode(attempt)
            except (ValueError, RecursionError):
                continue
            yield document
            source = attempt[end:].lstrip(",; \t\r\n")
            break
        else:
            return


def _repairs(source: str) -> Iterator[str]:
    yield source
    yield (source := _TRAILING_COMMA.sub("", source))
    yield _RAW_QUOTE.sub(r'\\"', source)


def _add_json(data: Any, parent: Item | None, role: str, items: list[Item], depth: int) -> None:
    if depth > MAX_ITEM_DEPTH:
        return
    if isinstance(data, list):
        for member in data:
            _add_json(member, parent, role, items, depth + 1)
    elif isinstance(data, dict) and "@value" in data:
        _add_json(data["@value"], parent, role, items, depth + 1)
    elif isinstance(data, dict):
        declared = data.get("@type") or data.get("type", ())
        types = declared if isinstance(declared, list) else [declared]
        item = Item(tuple(_short(name) for name in types if isinstance(name, str)), "json-ld", parent, role)
        items.append(item)
        if parent:
            parent.properties.setdefault(role, []).append(item)
        for name, value in data.items():
            if name == "@graph":
                _add_json(value, None, "", items, depth + 1)
            elif name != "@context" and value is not declared:
                _add_json(value, item, _short(name), items, depth + 1)
    elif parent and isinstance(data, bool):
        parent.properties.setdefault(role, []).append(str(data).lower())
    elif parent and isinstance(data, str) and (text := tidy(html.unescape(data))):
        parent.properties.setdefault(role, []).append(text)


def _tree_items(root: Element, syntax: _Syntax) -> list[Item]:
    scopes: dict[Element, Item] = {}
    for element in root.xpath(f"/descendant::*[@{syntax.scope} or @{syntax.properties}]"):
        names = [_short(name) for name in element.get(syntax.properties, "").split()]
        owner = next((scopes[above] for above in element.iterancestors() if above in scopes), None) if names else None
        value: str | Item
        if element.get(syntax.scope) is not None:
            types = tuple(map(_short, element.get(syntax.types, "").split()))
            value = scopes[element] = Item(types, syntax.name, owner, names[0] if names else "", element)
        else:
            value = _tree_value(element, names) if owner else ""
        if owner and value:
            for name in names:
                owner.properties.setdefault(name, []).append(value)
    return list(scopes.values())


def _tree_value(element: Element, names: list[str]) -> str:
    if (content := element.get("content", element.get("resource"))) is not None:
        return tidy(content)
    # Such an element is a whole section, and reading nested ones would take quadratic time.
    if len(element) and next(islice(element.iterdescendants(), MAX_VALUE_ELEMENTS, None), None) is not None:
        return ""
    attribute = _VALUE_ATTRIBUTES.get(str(element.tag))
    # Sites put `name` on a link and mean its text, whatever the standard says.
    if attribute and not (element.tag == "a" and _TEXT_PROPERTIES.intersection(names)):
        return tidy(element.get(attribute, "")) or text_of(element)
    return text_of(element)


def _short(name: str) -> str:
    return name.rstrip("/").rpartition("/")[2].rpartition(":")[2]
