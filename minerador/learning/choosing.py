"""A user's word on all the labels that a company has in one category."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from minerador.errors import MineradorError
from minerador.learning.models import classified_field
from minerador.record.company import Company
from minerador.record.corrections import Correction
from minerador.record.typed_values import read_value
from minerador.store.history import now
from minerador.store.store import Store
from minerador.text import fold


@dataclass(frozen=True)
class Choice:
    """One answer, which is stored as several corrections. `store.drop_corrections(choice.numbers)` undoes it."""

    site: str
    category: str
    labels: tuple[str, ...]
    made_at: str
    numbers: tuple[int, ...]


def choose_labels(store: Store, site: str, category: str, labels: Iterable[str]) -> Company:
    """Stores corrections that leave the company with just these labels, and gives its record as it then is."""
    company, field = store.company(site), classified_field(store, category)
    offered, held = store.labels(field), company.values_of(field.name)
    usual = {fold(label): label for label in (*held, *offered)}
    chosen = [usual.get(fold(label)) or read_value(field, label, company.country) for label in labels if label]
    if len(chosen) > 1 and field.functional:
        raise MineradorError(f"a company has only one {field.name}")
    # A label that was not chosen must not come back with a later model.
    unwanted = [label for label in (held if field.functional else usual.values()) if label not in chosen]
    # The latest correction stands first.
    changes = [*((label, True) for label in unwanted), *((label, False) for label in reversed(chosen))]
    made_at = now()
    store.add_corrections(Correction(company.site, field.name, label, removes, made_at) for label, removes in changes)
    return store.company(company.site)


def list_choices(store: Store, category: str | None = None) -> list[Choice]:
    """The user's answers in one category or in all, the latest first."""
    fields = [classified_field(store, category)] if category else store.ontology().fields
    names = {field.name for field in fields if field.classifier}
    choices = []
    for (site, name, made_at), group in groupby(store.corrections(), attrgetter("site", "field", "made_at")):
        if name in names:
            fixes = list(group)
            labels = tuple(fix.value for fix in reversed(fixes) if not fix.removes)
            choices.append(Choice(site, name, labels, made_at, tuple(fix.number for fix in fixes if fix.number)))
    return choices[::-1]
