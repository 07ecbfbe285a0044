"""The functions that this package's own rules name in kb_provider/2."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from minerador.errors import MineradorError
from minerador.places.areas import Area, areas_named, guess_place
from minerador.record.history import OfferState
from minerador.store.store import Store


def history(store: Store, site: str | None) -> Iterator[tuple[Any, ...]]:
    with suppress(MineradorError):  # A site that is not here has no history.
        yield from map(history_row, store.history(site and str(site)))


def history_row(state: OfferState) -> tuple[Any, ...]:
    return state.site, state.product, state.price, state.currency, state.availability, state.seen_at


def areas(_: Store, text: str) -> list[Area]:
    return areas_named(text)


def place_guess(_: Store, text: object) -> list[tuple[str]]:
    return [(guess,)] if (guess := guess_place(str(text))) else []
