"""The ontology once loaded: plain frozen data that can travel to workers."""

from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from minerador.errors import MineradorError
from minerador.text import fold


class Datatype(StrEnum):
    TEXT = "string"
    DECIMAL = "decimal"
    FLOAT = "double"
    INTEGER = "integer"
    BOOLEAN = "boolean"
    DATE = "date"
    STRUCTURE = "structure"


OWN_TYPES = {
    "text": Datatype.TEXT,
    "number": Datatype.DECIMAL,
    "year": Datatype.INTEGER,
    "date": Datatype.DATE,
    "yes or no": Datatype.BOOLEAN,
}
"""What `m:type` may say of a user's field."""


class Extension(NamedTuple):
    """A user's Turtle file."""

    name: str
    turtle: str


@dataclass(frozen=True)
class Concept:
    """A member of a closed list, such as an industry. `name` is its id; XML writes the Portuguese label."""

    name: str
    english: str
    portuguese: str
    synonyms: tuple[str, ...] = ()
    naics: tuple[str, ...] = ()
    cnae: tuple[str, ...] = ()


@dataclass(frozen=True)
class ProductKind:
    """An entry of the product list: `tire`, its other names, and how its specializations are written."""

    name: str
    synonyms: tuple[str, ...] = ()
    specializations: tuple[str, ...] = ()
    pattern: str | None = None
    """A regular expression for specializations too many to list, such as tyre sizes."""


@dataclass(frozen=True)
class Rule:
    """How a user's field is found: by a pattern near cue words, by a list of terms, or in markup."""

    pattern: str | None = None
    cues: tuple[str, ...] = ()
    terms: tuple[Concept, ...] = ()
    schema_property: str | None = None


@dataclass(frozen=True)
class Field:
    name: str
    """The key in JSON and the attribute in Python."""
    label: str
    comment: str
    datatype: Datatype
    functional: bool
    """Whether a company has at most one value."""
    xml_path: tuple[str, ...]
    xml_order: int = 0
    predicate: str | None = None
    schema_term: str | None = None
    """A schema.org property without its prefix."""
    value_type: str | None = None
    """What kind of text it is, such as `phone`, where values need a standard form."""
    extractor: str | None = None
    classifier: str | None = None
    """The name of the model that fills it."""
    structure: str | None = None
    """The name of the class whose `parts` a value has."""
    parts: tuple["Field", ...] = ()
    concepts: tuple[Concept, ...] = ()
    rule: Rule | None = None
    shipped: bool = True

    @cached_property
    def many(self) -> bool:
        """Whether it is written as a list, as a user's field always is."""
        return not (self.functional and self.shipped)

    @cached_property
    def xml_layout(self) -> "XmlLayout":
        return _xml_layout(self.parts)

    def concept(self, text: str) -> Concept | None:
        """The concept with this id or label, whatever the case or accents."""
        for concept in self.concepts:
            if text in (concept.name, concept.portuguese):
                return concept
        wanted = fold(text)
        return next((c for c in self.concepts if wanted in map(fold, (c.name, c.english, c.portuguese))), None)


@dataclass(frozen=True)
class Ontology:
    fields: tuple[Field, ...]
    product_kinds: tuple[ProductKind, ...] = ()
    """The user's additions to the shipped product list."""
    taken_over: frozenset[str] = frozenset()
    """The names of shipped fields that are left out, because the user has a field of that name."""

    @cached_property
    def xml_layout(self) -> "XmlLayout":
        return _xml_layout(self.fields)

    def field(self, name: str) -> Field:
        """The field with this name; its predicate or XML name will do, so `phone` finds `phones`."""
        for field in self.fields:
            if name == field.name:
                return field
        for field in self.fields:
            if name in (field.predicate, field.xml_path[-1]):
                return field
        names = [field.name for field in self.fields]
        near = get_close_matches(name, names, 1)
        hint = f"did you mean {near[0]}?" if near else f"the fields are {', '.join(names)}"
        raise MineradorError(f"no field is called {name!r}; {hint}")


XmlLayout = dict[str, "Field | XmlLayout"]
"""Child elements in order, by tag: a field, or a group such as `<contato>`."""


def _xml_layout(fields: tuple[Field, ...]) -> XmlLayout:
    layout: dict[str, Any] = {}
    for field in sorted(fields, key=lambda field: field.xml_order):
        group = layout
        for tag in field.xml_path[:-1]:
            group = group.setdefault(tag, {})
        group[field.xml_path[-1]] = field
    return layout
