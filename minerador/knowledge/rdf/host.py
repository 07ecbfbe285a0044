"""The child process that answers SPARQL from a read-only Oxigraph store."""

import json
import math
import re
import secrets
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import pyoxigraph as ox

from minerador.child import requests
from minerador.errors import MineradorError
from minerador.knowledge import wire
from minerador.knowledge.asking import limit_memory
from minerador.knowledge.rdf.prefixes import PREFIXES
from minerador.knowledge.rdf.slips import name_hints, syntax_message, value_hints
from minerador.knowledge.rdf.versions import VOCABULARY, UnreadableError, open_version

_ROWS_SENT_AT_ONCE = 1000
_READERS: dict[str, Callable[[str], object]] = {
    "integer": int,
    "decimal": float,
    "double": float,
    "float": float,
    "boolean": "true".__eq__,
}
_DATATYPES = {PREFIXES["xsd"] + name: read for name, read in _READERS.items()}
_ESCAPED_LETTER = re.compile(r"\\(?:u00|U000000)([4-7][0-9A-Fa-f])")
_STORAGE_FAULT = re.compile(r"^Corruption|^IO error|not found in the string store")
_SERVICE = re.compile("service", re.I)
_SERVICE_CALL = re.compile(r"service(?:\s*silent)?", re.I)


def main() -> None:
    graph, vocabulary = None, []
    for folder, sandbox, query, bindings, limit in requests():
        try:
            if graph is None:
                graph = open_version(folder)
                vocabulary = json.loads((folder / VOCABULARY).read_text(encoding="ascii", errors="replace"))
                if sandbox:
                    limit_memory()
            found = _answer(graph, query, bindings, limit)
            for hint in (*name_hints(query, graph, vocabulary), *(() if found else value_hints(query, graph))):
                _event("warning", hint)
        except SyntaxError as error:
            _event("error", syntax_message(query, error))
        except (OSError, UnreadableError, json.JSONDecodeError) as error:
            _event("unreadable", str(error))
        except (MineradorError, RuntimeError, ValueError) as error:
            _event("unreadable" if _STORAGE_FAULT.search(str(error)) else "error", str(error))
        _event("end")


def _answer(graph: ox.Store, query: str, bindings: dict[str, Any], limit: int | None) -> bool:
    """Whether there was any answer."""
    _refuse_service(query)
    values: dict[ox.Variable, Any] = {ox.Variable(name): ox.Literal(value) for name, value in bindings.items()}
    columns, rows = _table(graph.query(query, prefixes=PREFIXES, named_graphs=[], substitutions=values))
    _event("columns", *columns)
    found = False
    for count, row in enumerate(rows):
        found = found or any(row)
        if count == limit:
            _event("cut")
            break
        sys.stdout.buffer.write(wire.encode(*row))
        if count < _ROWS_SENT_AT_ONCE:
            sys.stdout.buffer.flush()
    return found


def _refuse_service(query: str) -> None:
    """Oxigraph would call any address that SERVICE names, and has no switch against it.

    Its own parser tells the keyword from the same letters in a text or a name: only the keyword cannot be misspelt.
    """
    spelt_out = _ESCAPED_LETTER.sub(lambda found: c if (c := chr(int(found[1], 16))).isalpha() else found[0], query)
    if _SERVICE.search(spelt_out):
        mark = "x" + secrets.token_hex(3)
        try:
            ox.Store().query(_SERVICE.sub(mark, spelt_out), prefixes=PREFIXES)
        except SyntaxError as error:
            if _parses(_SERVICE.sub(mark, _SERVICE_CALL.sub("GRAPH", spelt_out))):  # GRAPH has the same syntax.
                raise MineradorError("SERVICE is not allowed: a query reads this knowledge base alone") from None
            raise MineradorError(syntax_message(query, error)) from None


def _parses(query: str) -> bool:
    try:
        ox.Store().query(query, prefixes=PREFIXES)
    except SyntaxError:
        return False
    return True


def _table(result: ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples) -> tuple[list[str], Iterator[list[Any]]]:
    if isinstance(result, ox.QueryBoolean):
        return ["answer"], iter([[bool(result)]])
    if isinstance(result, ox.QueryTriples):
        return ["subject", "predicate", "object"], map(_cells, result)
    return [variable.value for variable in result.variables], map(_cells, result)


def _cells(terms: Iterable[Any]) -> list[Any]:
    return [None if term is None else _plain(term) for term in terms]


def _plain(term: Any) -> Any:
    if isinstance(term, ox.Literal) and (read := _DATATYPES.get(term.datatype.value)):
        try:
            value = read(term.value)
        except ValueError:
            return term.value
        return None if isinstance(value, float) and not math.isfinite(value) else value
    return term.value if isinstance(term, ox.Literal | ox.NamedNode) else str(term)


def _event(*values: object) -> None:
    sys.stdout.buffer.write(wire.EVENT + wire.encode(*values))
    sys.stdout.buffer.flush()
