"""A user's Turtle file, and the mistakes it may hold, each reported with its line."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches

import regex
from rdflib import RDF, SKOS, BNode, Graph
from rdflib.plugins.parsers.notation3 import BadSyntax
from rdflib.term import Node

from minerador.errors import MineradorError
from minerador.ontology import OWN_TYPES, Datatype, Extension, Field, Ontology
from minerador.record.own_names import RESERVED, names_used
from minerador.record.vocabulary import M, local_name

MAX_EXTENSION_CHARACTERS = 5_000_000
MAX_PATTERN_REPEATS = 100_000

_NAME = re.compile(r"[a-z][A-Za-z0-9_]*")
_USER_WORDS = "Field ProductKind pattern cue term schemaProperty classifier predicate xml specialization type".split()
_COUNTED_REPEAT = re.compile(r"(\)?)\{(\d+)")


def parse_extension(extension: Extension) -> Graph:
    if len(extension.turtle) > MAX_EXTENSION_CHARACTERS:
        raise MineradorError(f"{extension.name}: longer than {MAX_EXTENSION_CHARACTERS:,} characters")
    try:
        return Graph().parse(data=extension.turtle + "\n", format="turtle", publicID="urn:minerador:extension")
    except BadSyntax as error:
        cause = error._why
        if "escape" in cause:
            cause = r'a backslash must be doubled inside quotes, as in "\\d+"'
        line = min(error.lines + 1, extension.turtle.count("\n") + 1)
        raise MineradorError(f"{extension.name}, line {line}: {cause}") from error
    except AttributeError as error:
        # The parser takes `?name` for an N3 variable, and then fails.
        lines = enumerate(extension.turtle.split("\n"), 1)
        line = next((number for number, text in lines if re.search(r"(?:^|[\s;,])\?", text)), 1)
        raise MineradorError(f"{extension.name}, line {line}: Turtle has no ?variables") from error
    except (AssertionError, IndexError, ValueError, RecursionError) as error:
        # The parser fails in these ways on a file that ends inside a statement.
        line = extension.turtle.rstrip().count("\n") + 1
        raise MineradorError(f"{extension.name}, line {line}: a statement, quote or bracket is not closed") from error


def check_extension(extension: Extension, graph: Graph, fields: Mapping[Node, Field], base: Ontology) -> None:
    for near, cause in (*_vocabulary_mistakes(graph), *_field_mistakes(fields, base)):
        raise MineradorError(f"{extension.name}, line {_line_of(near, extension.turtle)}: {cause}")
    if not fields and (None, RDF.type, M.ProductKind) not in graph:
        raise MineradorError(f"{extension.name}: it declares no m:Field and no m:ProductKind, with m: for <{M}>")


def _line_of(text: str, turtle: str) -> int:
    """The first line, comments and prefixes aside, that holds the text as a whole word."""
    word = re.compile(rf"(?<!\w){re.escape(text)}(?!\w)")
    lines = enumerate(turtle.split("\n"), 1)
    return next((number for number, line in lines if word.search(line) and not line.lstrip().startswith(("#", "@"))), 1)


def _vocabulary_mistakes(graph: Graph) -> Iterator[tuple[str, str]]:
    for subject, link, value in sorted(graph):
        for word in (local_name(node) for node in (link, value) if str(node).startswith(M)):
            if word not in _USER_WORDS and word != "Company":
                near = get_close_matches(word, _USER_WORDS, 1)
                yield word, f"m:{word} is unknown; use {'m:' + near[0] if near else 'one of ' + ', '.join(_USER_WORDS)}"
        name = local_name(subject)
        if link.startswith(M) and not {M.Field, M.ProductKind} & set(graph.objects(subject, RDF.type)):  # type: ignore[attr-defined]
            yield name, f"{name} needs `a m:Field` or `a m:ProductKind`"
        if link == M.pattern and len(list(graph.objects(subject, link))) > 1:
            yield name, f"{name} has several patterns; join them with |"
        if link == M.pattern and (cause := pattern_mistake(str(value))):
            yield str(value).replace("\\", "\\\\").replace("\b", "\\b"), cause
        nameless = value if link == M["term"] else subject if value == M.ProductKind else None
        if isinstance(nameless, BNode) and (nameless, SKOS.prefLabel, None) not in graph:
            yield local_name(link if nameless is value else value), "a node in brackets needs a skos:prefLabel"


def pattern_mistake(pattern: str) -> str | None:
    if "\b" in pattern:
        return r'"\b" in quotes is a backspace; write "\\b" for a word boundary'
    # The engine unrolls counted repeats when it compiles, where no time limit applies.
    nested = longest = 1
    for group, count in _COUNTED_REPEAT.findall(pattern):
        times = max(1, int(count[:9]))
        nested, longest = (nested * times, longest) if group else (nested, max(longest, times))
    if nested * longest > MAX_PATTERN_REPEATS:
        return f"the pattern's counted repeats multiply to more than {MAX_PATTERN_REPEATS:,}"
    try:
        return "the pattern matches empty text" if regex.compile(pattern).fullmatch("") else None
    except (regex.error, RecursionError) as error:
        return f"the pattern is no regular expression: {error}"


def _field_mistakes(fields: Mapping[Node, Field], base: Ontology) -> Iterator[tuple[str, str]]:
    names = {field.name for field in fields.values()}
    taken = set(RESERVED)
    for field in base.fields:
        if not field.shipped and field.name not in names:
            taken |= names_used(field)
    for field in fields.values():
        for name in (field.name, field.predicate or "", "/".join(field.xml_path)):
            if not _NAME.fullmatch(name):
                yield name, f"{name!r} must start with a small letter and hold only ASCII letters, digits and _"
            if name in taken:
                yield name, f"the name {name} is in use; choose another"
        if not field.rule and not field.classifier:
            yield field.name, f"{field.name} needs an m:pattern, an m:term, an m:schemaProperty or an m:classifier"
        if field.value_type and field.value_type not in OWN_TYPES:
            yield field.value_type, f"m:type takes one of {', '.join(map(repr, OWN_TYPES))}"
        if field.classifier and field.datatype is not Datatype.TEXT:
            yield field.name, f"{field.name} gets a classifier's labels, which are text; leave out its m:type"
        if field.classifier and not _NAME.fullmatch(field.classifier):
            yield field.classifier, "m:classifier takes the name of a model, not a path"
        taken |= names_used(field)
