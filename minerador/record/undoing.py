"""Takes one correction out from under those that were made on top of it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from minerador.ontology import Field
from minerador.record.corrections import Correction, changed_parts, decode, encode
from minerador.record.pairing import pair


def rebased(field: Field, undone: Correction, later: Iterable[Correction]) -> Iterator[Correction]:
    """Each later correction of the same value, as it would be had `undone` never been made."""
    if undone.removes or not undone.old:
        return
    without, with_it = decode(field, undone.old[0]), decode(field, undone.value)
    for fix in later:
        if not fix.old or (at := _position(field, with_it, fix)) is None:
            continue
        back = changed_parts(with_it, without) if field.parts else {}
        old, new = decode(field, fix.old[at]), decode(field, fix.value)
        olds = (*fix.old[:at], encode(field, replace(old, **back) if field.parts else without), *fix.old[at + 1 :])
        beside = tuple(dict.fromkeys((*fix.beside, *undone.beside)))
        if fix.removes or not field.parts:
            yield replace(fix, old=olds, beside=beside, value=olds[0] if fix.removes else fix.value)
            return
        without, with_it = replace(new, **back | changed_parts(old, new)), new
        yield replace(fix, old=olds, beside=beside, value=encode(field, without))


def _position(field: Field, value: Any, fix: Correction) -> int | None:
    """Among the values that the correction names."""
    named = fix.old or ()
    at = pair([value], [decode(field, text) for text in (*named, *fix.beside)]).get(0)
    return at if at is not None and at < len(named) else None
