"""Carries the first format's corrections, which know a value only by its name, over to a new reading of that name."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from minerador.record.company import Company, Product
from minerador.record.corrections import decode, encode, taken_by_name
from minerador.record.pairing import name_of
from minerador.store.records import RecordWriter
from minerador.words import words_of


def follow_renamed_values(store: RecordWriter, mined: Company, *, was_imported: bool) -> None:
    """Call it before `mined` takes the place of the stored record."""
    corrections = store.corrections(mined.site)
    by_name = [fix for fix in corrections if fix.old is None and fix.field in ("products", "addresses")]
    if not by_name or store.own_record(mined.site) is None:
        return
    earlier = store.company(mined.site, corrected=False)
    for fix in by_name:
        field, before, now = store.ontology().field(fix.field), earlier.values_of(fix.field), mined.values_of(fix.field)
        if taken_by_name(field, fix, now):
            continue
        given = [decode(field, other.value) for other in corrections if other.field == fix.field]
        known = set(map(name_of, (*before, *given)))
        fresh = [value for value in now if name_of(value) not in known]
        taken = [before[at] for at in taken_by_name(field, fix, before)]
        if was_imported and fix.removes:  # An export holds a removed value only in its correction.
            taken.append(decode(field, fix.value))
        heirs = list({name_of(heir): heir for old in taken for heir in _heirs(old, fresh)}.values())
        if heirs and isinstance(value := decode(field, fix.value), Product) and not fix.removes:
            renamed = encode(field, replace(value, name=str(replace(heirs.pop(0), price=None))))
            store.database.execute("UPDATE corrections SET value = ? WHERE position = ?", renamed, fix.number)
        store.add_corrections(replace(fix, value=encode(field, heir), removes=True) for heir in heirs)


def _heirs(old: Any, fresh: Sequence[Any]) -> list[Any]:
    """Of the values that came as this one went, those that are it."""
    if not isinstance(old, Product):
        from minerador.fields.address.comparing import ComparedAddress

        return [new for new in fresh if ComparedAddress(old).is_same(ComparedAddress(new))]
    alike = [new for new in fresh if _words(old) <= _words(new) or _words(new) <= _words(old)]
    return [new for new in alike if new.price == old.price] or (alike if len(alike) == 1 else [])


def _words(product: Product) -> set[str]:
    return set(words_of(product.name or product.features or f"{product.kind} {product.specialization or ''}"))
