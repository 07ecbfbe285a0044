"""The product list: the shipped kinds and the user's own."""

from functools import cache

from minerador.ontology import Ontology, ProductKind
from minerador.resources import resource


def product_kinds(ontology: Ontology) -> tuple[ProductKind, ...]:
    """Every kind. A user's kind that has a shipped kind's name adds to it, and its pattern wins."""
    return with_shipped(ontology.product_kinds)


@cache
def with_shipped(additions: tuple[ProductKind, ...]) -> tuple[ProductKind, ...]:
    kinds = {kind.name: kind for kind in _shipped()}
    for kind in additions:
        known = kinds.pop(kind.name, ProductKind(kind.name))
        kinds[kind.name] = ProductKind(
            kind.name,
            tuple(dict.fromkeys(known.synonyms + kind.synonyms)),
            tuple(dict.fromkeys(known.specializations + kind.specializations)),
            kind.pattern or known.pattern,
        )
    return tuple(kinds.values())


def _shipped() -> list[ProductKind]:
    kinds = []
    for row in resource("ontology", "products", "kinds.tsv").read_text(encoding="utf-8").splitlines():
        if row and not row.startswith("#"):
            name, english, portuguese, specializations, pattern = (*row.split("\t"), "", "", "", "")[:5]
            kinds.append(ProductKind(name, _names(f"{english},{portuguese}"), _names(specializations), pattern or None))
    return kinds


def _names(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, cell.split(",")))
