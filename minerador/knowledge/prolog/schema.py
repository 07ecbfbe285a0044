"""The predicates that the ontology gives, and the rules that are generated with them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from minerador.knowledge.prolog.library import Predicate, is_later, taken_names
from minerador.knowledge.terms import atom
from minerador.ontology import Datatype, Field, Ontology

EVIDENCE = "evidence"
EVIDENCE_PARTS = 7
"""Programs rely on evidence/8, so the parts that came later are not among its arguments."""
KEYS_PER_COMPANY = 1_000_000
"""An address or a product has the key: its company's id times this, plus its position."""


@dataclass(frozen=True)
class Stored:
    """A predicate whose facts come from records or shipped data."""

    name: str
    arity: int

    def __str__(self) -> str:
        return f"{atom(self.name)}/{self.arity}"


BACKGROUND = (
    Predicate("concept", ("Category", "Id", "English", "Portuguese"), "An industry or an activity, with its names."),
    Predicate("concept_code", ("Id", "Scheme", "Prefix"), "A prefix of the naics or cnae codes of an industry."),
    Predicate("kind_synonym", ("Kind", "Word"), "A name of a product kind, in English or Portuguese."),
)
# For the rules alone: keys to look text up by, and what the gazetteer says of each address.
_PRIVATE = (
    Stored("kb_fold_code", 2),
    Stored("kb_kind_phrase", 2),
    Stored("kb_product_key", 4),
    Stored("kb_city_key", 3),
    Stored("kb_address_key", 3),
    Stored("kb_branches", 2),
    Stored("kb_branch_town", 4),
    Stored("kb_listed_freight", 4),
    Stored("kb_postcode", 6),
    Stored("kb_hours", 3),
    Stored("kb_firm_key", 2),
    Stored("kb_naics", 2),
    Stored("kb_cnae", 2),
)
_CODES = ("naics", "cnae")
"""Their facts are private, and a rule of the field's name matches any prefix."""


def predicate_of(field: Field) -> str:
    """A user's field whose name Prolog or the rules have taken, such as `length`, becomes `company_length`."""
    if field.shipped and field.name in _CODES:
        return f"kb_{field.name}"
    name = field.predicate or field.name
    taken = not field.shipped and (name in taken_names() or name.startswith("kb_"))
    return f"company_{name}" if taken else name


def is_keyed(field: Field) -> bool:
    """Whether each value of a structure gets a key, and each part a fact. Otherwise one fact holds all the parts."""
    return any(part.predicate for part in field.parts)


def keyed_parts(field: Field) -> list[Field]:
    return [part for part in field.parts if part.predicate]


def stored_predicates(ontology: Ontology) -> list[Stored]:
    """All that the shards hold. Evidence is not among them: it stays in the records."""
    found = [Stored(each.name, each.arity) for each in BACKGROUND] + list(_PRIVATE)
    for field in ontology.fields:
        if field.name != EVIDENCE:
            found.append(Stored(predicate_of(field), 1 + len(_arguments(field))))
            found += [Stored(predicate_of(part), 3) for part in keyed_parts(field)]
    return list(dict.fromkeys(found))


def record_predicates(ontology: Ontology) -> list[Stored]:
    """Those that are read from a company's record when they are asked for."""
    return [Stored(EVIDENCE, 1 + EVIDENCE_PARTS), Stored("kb_structure_text", 3)]


def later_facts(shipped: Ontology, ontology: Ontology) -> list[tuple[str, int, str | None]]:
    """Each predicate of a field that the first release lacked: its name, its arity, and the name of its facts here.

    That is another name, or None, where a field of the user's has taken its own.
    """
    here = {field.name: field for field in ontology.fields if field.shipped}
    found = []
    for field in shipped.fields:
        held = [each.name for each in _documented(here[field.name])] if field.name in here else []
        for predicate, name in zip_longest(_documented(field), held):
            if is_later(predicate):
                found.append((predicate.name, predicate.arity, name))
    return found


def documented(ontology: Ontology) -> Iterator[Predicate]:
    for field in ontology.fields:
        yield from _documented(field)
    yield from BACKGROUND


def _documented(field: Field) -> Iterator[Predicate]:
    if not predicate_of(field).startswith("kb_"):
        key = _arguments(field)
        name = predicate_of(field)
        about = f"{field.label}. {field.comment}".strip()
        yield Predicate(name, ("Site", *key), f"{about} {key[0]} is a key for its parts." if is_keyed(field) else about)
        for part in keyed_parts(field):
            value, about = _variable(part.label), f"{part.label}. {part.comment}".strip()
            yield Predicate(predicate_of(part), ("Site", value), f"Each such value of any {name}, once. {about}")
            yield Predicate(predicate_of(part), ("Site", *key, value), f"A part of one {name}. {about}")


def generated_rules(ontology: Ontology) -> str:
    """Each part without its key, each part by name, and the evidence that supports each predicate."""
    views, parts, supports = [], [], []
    own = {atom(predicate_of(field)) for field in ontology.fields if not field.shipped}
    for field in ontology.fields:
        name, quoted = atom(predicate_of(field)), atom(field.name)
        if is_keyed(field):
            supports.append(f"kb_support({name}(S, K), S, {quoted}, key(K)) :- {name}(S, K).")
        elif field.name == EVIDENCE:
            continue
        elif field.parts or field.datatype is not Datatype.TEXT:
            values = ", ".join(f"V{number}" for number, _ in enumerate(_arguments(field)))
            supports.append(f"kb_support({name}(S, {values}), S, {quoted}, key([{values}])) :- {name}(S, {values}).")
        elif _arguments(field):
            supports.append(f"kb_support({name}(S, V), S, {quoted}, value(V)) :- {name}(S, V).")
        for part in (atom(predicate_of(part)) for part in keyed_parts(field)):
            if part not in own:
                views.append(f":- multifile {part}/2.")
                views.append(f"{part}(S, V) :- {part}(S, K, V), \\+ ( {part}(S, Earlier, V), Earlier @< K ).")
            parts.append(f"kb_stored_part({part}, K, V) :- {part}(_, K, V).")
            supports.append(f"kb_support({part}(S, V), S, {quoted}, key(K)) :- {part}(S, K, V).")
            supports.append(f"kb_support({part}(S, K, V), S, {quoted}, key(K)) :- {part}(S, K, V).")
    return "\n".join([*views, *parts, ":- discontiguous kb_support/4.", *supports, ""])


def _arguments(field: Field) -> tuple[str, ...]:
    """Those after the site."""
    if field.name == "site":
        return ()
    if field.parts and not is_keyed(field):
        return tuple(_variable(part.name) for part in field.parts[:EVIDENCE_PARTS])
    return ("Id" if field.concepts else _variable(predicate_of(field).removeprefix("company_")),)


def _variable(words: str) -> str:
    return "".join(word.capitalize() for word in re.findall("[A-Za-z0-9]+", words))
