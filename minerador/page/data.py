"""The JSON that a page carries for its scripts: in script elements and in attributes. Nothing is run."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any

import chompjs
from lxml import etree

from minerador.page.dom import Element

MAX_FAILURES = 20
"""A script with this many openings that are no data is a program, and the rest of it is passed over."""
MAX_LOOSE_LENGTH = 300_000

# Fractions are Decimal, so that a price keeps its exact digits.
_DECODER = json.JSONDecoder(strict=False, parse_float=Decimal, parse_constant=lambda _: None)
_LITERAL = re.compile(r"""[=(,:]\s*(?=(?:\[\s*)?\{\s*["']?[\w$@]+["']?\s*:|"(?:\w{1,8}:)?[\[{] ?\\?["{\[])""")
_CHUNK_LABEL = re.compile(r"^\w{1,8}:", re.M)
_WRITTEN_ATTRIBUTE = re.compile(r"""\{(?:&[^"]*|"(?:(?<='..)|(?<='\[..))[^']*)""")
_ESCAPED_QUOTE = re.compile("&(?:quot|#0*34|#x0*22);")
_IN_ATTRIBUTES = etree.XPath("""/descendant::*/@*[starts-with(., '{"') or starts-with(., '[{')]""", smart_strings=False)


def whole_document(text: str) -> list[Any]:
    """The text as one JSON document, or none."""
    try:
        document = _DECODER.decode(text)
    except (ValueError, RecursionError):
        return []
    return [document] if isinstance(document, dict | list) else []


def embedded_documents(
    source: str, root: Element, scripts: Iterable[Element], clues: Sequence[re.Pattern[str]]
) -> Iterator[Any]:
    """`clues` spare the parsing of texts that match none of them. JSON-LD is markup, and is not among these."""
    codes = (script.text for script in scripts if script.text and "ld+json" not in script.get("type", "").lower())
    for code in codes:
        if _has_clue(code, clues):
            yield from whole_document(code) or _literals(code, clues)
    # Asking every attribute costs as much as parsing the page.
    written = _ESCAPED_QUOTE.sub('"', "\n".join(_WRITTEN_ATTRIBUTE.findall(source)))
    for text in _IN_ATTRIBUTES(root) if written and _has_clue(written, clues) else ():
        if _has_clue(text, clues):
            yield from whole_document(text)


def objects_in(document: Any) -> Iterator[dict[str, Any]]:
    """Every object of a document in reading order, each before those inside it."""
    pending = [document]
    while pending:
        held = pending.pop()
        if isinstance(held, dict):
            yield held
            held = held.values()
        pending += reversed([inner for inner in held if isinstance(inner, dict | list)])


def _has_clue(text: str, clues: Sequence[re.Pattern[str]]) -> bool:
    return not clues or any(clue.search(text) for clue in clues)


def _literals(code: str, clues: Sequence[re.Pattern[str]]) -> Iterator[Any]:
    position, failures = 0, 0
    while failures < MAX_FAILURES and (opening := _LITERAL.search(code, position)):
        try:
            found, position = _DECODER.raw_decode(code, opening.end())
        except (ValueError, RecursionError):
            failures += 1
            found, length = _loose_literal(code[opening.end() : opening.end() + MAX_LOOSE_LENGTH])
            position = opening.end() + length
        if isinstance(found, str):
            # JSON inside a string, as in `JSON.parse("…")` and in the labelled rows that React's servers stream.
            rows = (row for row in _CHUNK_LABEL.split(found) if _has_clue(row, clues))
            yield from (document for row in rows for document in whole_document(row))
        elif found and _has_clue(code[opening.end() : position], clues):
            yield found


def _loose_literal(code: str) -> tuple[Any, int]:
    """A JavaScript literal, with bare keys or single quotes, and a length that does not reach past its end."""
    try:
        found = chompjs.parse_js_object(code, loader=_DECODER.decode) if code[0] != '"' else None
    except (ValueError, RecursionError):
        return None, 0
    closings = sum(1 for _ in objects_in(found or []))
    return found, len(code) - len(code.split("}", closings)[-1])
