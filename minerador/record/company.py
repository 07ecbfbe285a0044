"""The record of one company. Attribute names are the ontology's field names; a test holds the two together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from minerador.fields.address.value import Address
from minerador.fields.delivery.value import DeliveryTerms
from minerador.fields.evidence import Evidence
from minerador.fields.product.value import Product

__all__ = ["STRUCTURES", "Address", "Column", "Company", "DeliveryTerms", "Evidence", "Guess", "Product"]


@dataclass(frozen=True, slots=True)
class Guess:
    """One of a classifier's best labels for a category, whether or not it was sure enough to be kept."""

    category: str | None = None
    label: str | None = None
    confidence: float | None = None
    words: str | None = None
    """The words that spoke most for the label."""


@dataclass(frozen=True, slots=True)
class Column:
    """A cell of the user's own list, kept beside the site that was on its row."""

    name: str | None = None
    value: str | None = None

    def __str__(self) -> str:
        return f"{self.name}: {self.value or ''}"


@dataclass(frozen=True, slots=True)
class Company:
    site: str
    name: str | None = None
    legal_name: str | None = None
    aliases: tuple[str, ...] = ()
    description: str | None = None
    country: str | None = None
    industry: str | None = None
    activities: tuple[str, ...] = ()
    addresses: tuple[Address, ...] = ()
    phones: tuple[str, ...] = ()
    faxes: tuple[str, ...] = ()
    emails: tuple[str, ...] = ()
    whatsapp: tuple[str, ...] = ()
    social_profiles: tuple[str, ...] = ()
    tax_ids: tuple[str, ...] = ()
    products: tuple[Product, ...] = ()
    catalogue_cut: bool = False
    guesses: tuple[Guess, ...] = ()
    columns: tuple[Column, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    extra: Mapping[str, tuple[Any, ...]] = field(default_factory=dict, hash=False)
    """The fields of the user's own ontology, by name. One that has a shipped field's name is here even if empty."""
    delivery_terms: tuple[DeliveryTerms, ...] = ()
    opening_hours: tuple[str, ...] = ()
    founded: int | None = None
    naics: tuple[str, ...] = ()
    cnae: tuple[str, ...] = ()
    personal_contacts: tuple[str, ...] = ()

    def values_of(self, name: str) -> tuple[Any, ...]:
        """The values of any field, shipped or the user's, as a tuple."""
        if name in self.extra or name not in _EMPTY:
            return self.extra.get(name, ())
        value = getattr(self, name)
        if isinstance(value, tuple):
            return value
        return () if value is None or value is False else (value,)

    def with_values(self, changes: Mapping[str, Sequence[Any]]) -> "Company":
        """A copy in which each named field has these values. A single-valued field takes the first."""
        shipped = {name: getattr(self, name) for name in _EMPTY}
        extra = dict(self.extra)
        for name, values in changes.items():
            if name in extra or name not in _EMPTY:
                extra[name] = tuple(values)
            elif _EMPTY[name] == ():
                shipped[name] = tuple(values)
            else:
                shipped[name] = values[0] if values else _EMPTY[name]
        return Company(**shipped, extra={name: values for name, values in extra.items() if values or name in _EMPTY})

    def without_personal(self) -> "Company":
        """A copy in which no value is a named person's e-mail address or phone, and no evidence quotes one."""
        from minerador.fields.personal.hiding import is_quoted_in

        hidden = set(self.personal_contacts)
        if not hidden:
            return self
        lists = {name: [v for v in self.values_of(name) if v not in hidden] for name in (*_EMPTY, *self.extra)}
        lists["addresses"] = [replace(a, phone=None) if a.phone in hidden else a for a in self.addresses]
        for name in ("description", *self.extra):
            lists[name] = [value for value in lists[name] if not is_quoted_in(str(value), hidden)]
        lists["products"] = [
            replace(product, features=None) if is_quoted_in(product.features or "", hidden) else product
            for product in self.products
            if not is_quoted_in(product.name or "", hidden)
        ]
        lists["evidence"] = [
            replace(entry, snippet=None) if is_quoted_in(entry.snippet or "", hidden) else entry
            for entry in self.evidence
            if not is_quoted_in(entry.value or "", hidden)
        ]
        return self.with_values(lists)


STRUCTURES: dict[str, type] = {
    kind.__name__: kind for kind in (Address, Product, DeliveryTerms, Guess, Column, Evidence)
}
_EMPTY: dict[str, Any] = {name: spec.default for name, spec in Company.__dataclass_fields__.items() if name != "extra"}
