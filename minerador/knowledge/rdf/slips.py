"""Guesses at what a SPARQL query meant, and plain words for its syntax errors."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

import pyoxigraph as ox

from minerador.knowledge.rdf.prefixes import PREFIXES, shortened
from minerador.knowledge.slips import missing_brackets, misspelt_variables, nearest, value_meant

_TOKEN = re.compile(
    r"""(?P<text>"{3}.*?"{3}|'{3}.*?'{3}|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|(?P<iri><[^<>"{}\s]*>)|\#[^\n]*"""
    r"|(?P<variable>[?$]\w+)|(?P<name>[\w-]*:[\w-]*)|@[\w-]+|(?P<word>[A-Za-z]\w*)|\d\w*|(?P<sign>\S)",
    re.S,
)
_KEYWORDS = """A ABS AS ASC ASK AVG BASE BIND BNODE BOUND BY CEIL COALESCE CONCAT CONSTRUCT CONTAINS COUNT DATATYPE DAY
    DESC DESCRIBE DISTINCT ENCODE_FOR_URI EXISTS FALSE FILTER FLOOR FROM GRAPH GROUP GROUP_CONCAT HAVING HOURS IF IN IRI
    ISBLANK ISIRI ISLITERAL ISNUMERIC ISURI LANG LANGMATCHES LATERAL LCASE LIMIT MAX MD5 MIN MINUS MINUTES MONTH NAMED
    NOT NOW OFFSET OPTIONAL ORDER PREFIX RAND REDUCED REGEX REPLACE ROUND SAMETERM SAMPLE SECONDS SELECT SEPARATOR
    SERVICE SHA1 SHA256 SHA384 SHA512 SILENT STR STRAFTER STRBEFORE STRDT STRENDS STRLANG STRLEN STRSTARTS STRUUID
    SUBSTR SUM TIMEZONE TRUE TZ UCASE UNDEF UNION URI UUID VALUES WHERE YEAR""".split()
_UPDATE = re.compile(r"(?:^|>)[ \t]*(?:load|insert|delete|clear|drop|create|add|move|copy|with)\b", re.I | re.M)
_STANDARD_PREFIXES = ("rdf", "rdfs", "xsd")
_NAME_LIKENESS = 0.7
_MOST_VALUES = 200_000


class _Token(NamedTuple):
    kind: str
    text: str


def syntax_message(query: str, error: SyntaxError) -> str:
    if _UPDATE.search(query):
        return "SPARQL is read-only here: ask with SELECT, ASK, CONSTRUCT or DESCRIBE"
    cause = str(error).split("expected one of")[0].rstrip(": ")
    hint = next(_syntax_hints(_tokens(query)), None)
    return f"SPARQL syntax {cause.partition(': ')[0]}; {hint}" if hint else f"SPARQL syntax {cause}"


def name_hints(query: str, graph: ox.Store, vocabulary: Sequence[tuple[str, str]]) -> Iterator[str]:
    """Variables and terms that are nearly right. Either may leave a column empty, with no error."""
    tokens = _tokens(query)
    for name, meant in misspelt_variables(text[1:] for kind, text in tokens if kind == "variable"):
        yield _variable_hint(tokens, name, meant)
    declared = _declared(tokens)
    for prefix, namespace in declared.items():
        if (secure := namespace.replace("http:", "https:")) != namespace and secure in PREFIXES.values():
            yield f"nothing here is under <{namespace}>; did you mean PREFIX {prefix}: <{secure}>?"
    local_names, terms = dict(reversed(vocabulary)), {term for _, term in vocabulary}
    for term in dict.fromkeys(text for kind, text in tokens if kind == "name"):
        prefix, _, local = term.partition(":")
        if (node := _own_node(term, declared)) and term not in terms and not _holds(graph, node):
            near = nearest(local, local_names, _NAME_LIKENESS)
            if near:
                meant = same if (same := f"{prefix}:{near}") in terms else local_names[near]
                yield f"nothing here is called {term}; did you mean {meant}?"


def value_hints(query: str, graph: ox.Store) -> Iterator[str]:
    """For a query with no answers: each text that is asked of a property which never has it."""
    tokens = _tokens(query)
    for term, written in _asked_texts(tokens):
        if link := _own_node(term, _declared(tokens)):
            text = written[1:-1]
            if not any(graph.quads_for_pattern(None, link, ox.Literal(text))):
                held = {quad.object for quad in islice(graph.quads_for_pattern(None, link, None), _MOST_VALUES)}
                forms = dict(map(_as_typed, held))
                if near := value_meant(text, forms):
                    yield f"no {term} is {written}; did you mean {forms[near]}?"


def _asked_texts(tokens: list[_Token]) -> Iterator[tuple[str, str]]:
    """Each property with a text that follows it, or that the variable which follows it must equal."""
    objects = [(first.text, second) for first, second in pairwise(tokens) if first.kind == "name"]
    yield from ((term, text) for term, (kind, text) in objects if kind == "text")
    for variable, sign, (kind, text) in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if (variable.kind, sign.text, kind) == ("variable", "=", "text"):
            yield from ((term, text) for term, held in objects if held == variable)


def _as_typed(term: object) -> tuple[str, str]:
    """The text that a person might give for a term, and the term as a query must write it."""
    if isinstance(term, ox.NamedNode):
        short = shortened(term.value)
        return (short.partition(":")[2], short) if short else (term.value, str(term))
    assert isinstance(term, ox.Literal)
    if term.datatype.value.endswith(("integer", "decimal", "boolean")):
        return term.value, term.value
    is_plain = term.datatype.value.endswith("#string")
    return term.value, json.dumps(term.value, ensure_ascii=False) if is_plain else str(term)


def _variable_hint(tokens: list[_Token], name: str, meant: str) -> str:
    """Of two variables that stand once each, the one that is selected is the slip."""
    names = [text[1:] for kind, text in tokens if kind == "variable"]
    if names.count(meant) == 1:
        name, meant = sorted((name, meant), key=names.index)
    return f"?{name} stands only once; did you mean ?{meant}?"


def _syntax_hints(tokens: list[_Token]) -> Iterator[str]:
    signs = [text for kind, text in tokens if kind == "sign"]
    if '"' in signs or "'" in signs:
        yield "a quote is not closed"
    known = {*PREFIXES, *_declared(tokens), "_"}
    for kind, text in tokens:
        if kind == "word" and text.upper() not in _KEYWORDS and (meant := nearest(text, _KEYWORDS, _NAME_LIKENESS)):
            yield f"did you mean {meant} for {text}?"
        elif kind == "name" and (prefix := text.partition(":")[0]) not in known:
            meant = nearest(prefix, known, _NAME_LIKENESS)
            listing = f"{prefix}: is not declared; these prefixes need no declaration: {', '.join(PREFIXES)}"
            yield f"did you mean {meant}: for {prefix}:?" if meant else listing
    yield from missing_brackets(signs)


def _tokens(query: str) -> list[_Token]:
    return [_Token(found.lastgroup, found[0]) for found in _TOKEN.finditer(query) if found.lastgroup]


def _declared(tokens: list[_Token]) -> dict[str, str]:
    return {
        name.text[:-1]: iri.text[1:-1]
        for word, name, iri in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if word.text.upper() == "PREFIX" and iri.kind == "iri"
    }


def _own_node(term: str, declared: dict[str, str]) -> ox.NamedNode | None:
    """The node of a prefixed name, if it lies in a vocabulary that the records use."""
    prefix, _, local = term.partition(":")
    namespace = PREFIXES.get(prefix)
    if local and namespace and prefix not in _STANDARD_PREFIXES and declared.get(prefix, namespace) == namespace:
        with suppress(ValueError):
            return ox.NamedNode(namespace + local)
    return None


def _holds(graph: ox.Store, node: ox.NamedNode) -> bool:
    return any(graph.quads_for_pattern(None, node, None)) or any(graph.quads_for_pattern(None, None, node))
