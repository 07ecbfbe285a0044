"""The record of one company. Attribute names are the ontology's field names; a test holds the two together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from operator import attrgetter
from typing import Any

from minerador.fields.address.value import Address


class _Part:
    """A record has dozens of these, and they cross from worker to store: this pickles them four times as fast."""

    __slots__: tuple[str, ...] = ()

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return type(self), attrgetter(*self.__slots__)(self)


@dataclass(frozen=True, slots=True)
class Product(_Part):
    name: str | None = None
    kind: str | None = None
    specialization: str | None = None
    features: str | None = None
    price: Decimal | None = None
    """What one would pay now."""
    currency: str | None = None
    sku: str | None = None
    gtin: str | None = None
    brand: str | None = None
    availability: str | None = None
    """A schema.org term without its prefix, such as `InStock`."""
    url: str | None = None
    old_price: Decimal | None = None
    from_price: bool = False
    """Whether `price` is only the lowest of several."""
    instalments: int | None = None
    instalment_price: Decimal | None = None
    unit_price: Decimal | None = None
    unit: str | None = None

    def __str__(self) -> str:
        title = self.name or " ".join(filter(None, (self.kind, self.specialization)))
        return title if self.price is None else f"{title}, {self.price:f} {self.currency or ''}".rstrip()


@dataclass(frozen=True, slots=True)
class Guess(_Part):
    """One of a classifier's best labels for a category, whether or not it was sure enough to be kept."""

    category: str | None = None
    label: str | None = None
    confidence: float | None = None
    words: str | None = None
    """The words that spoke most for the label."""


@dataclass(frozen=True, slots=True)
class Evidence(_Part):
    """Why the record holds a value. `value` is `str()` of that value."""

    field: str | None = None
    value: str | None = None
    page: str | None = None
    snippet: str | None = None
    method: str | None = None
    confidence: float | None = None
    fetched_at: str | None = None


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
    extra: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    """The fields of the user's own ontology, by name."""

    def values_of(self, name: str) -> tuple[Any, ...]:
        """The values of any field, shipped or the user's, as a tuple."""
        if name not in _EMPTY:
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
            if name not in _EMPTY:
                extra[name] = tuple(values)
            elif _EMPTY[name] == ():
                shipped[name] = tuple(values)
            else:
                shipped[name] = values[0] if values else _EMPTY[name]
        return Company(**shipped, extra={name: values for name, values in extra.items() if values})


STRUCTURES: dict[str, type] = {kind.__name__: kind for kind in (Address, Product, Guess, Column, Evidence)}
_EMPTY: dict[str, Any] = {name: spec.default for name, spec in Company.__dataclass_fields__.items() if name != "extra"}
