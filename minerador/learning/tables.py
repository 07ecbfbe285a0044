"""Trains on, and labels, tables whose rows are texts or sites of a knowledge base."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from minerador.classify.document import Document
from minerador.classify.labelled_table import Entry, Warn, warn_of
from minerador.classify.model import Model
from minerador.errors import MineradorError
from minerador.extract.labels import guesses_for
from minerador.record.company import Company, Guess

if TYPE_CHECKING:
    from minerador.classify.training import Dataset
    from minerador.store.store import Store


@dataclass(frozen=True)
class Answer:
    """A row with no known word, or in a language that the model lacks, has no guesses and no labels."""

    id: str
    labels: tuple[str, ...]
    guesses: tuple[Guess, ...]
    """The best three, best first."""


def dataset_from(entries: Iterable[Entry], store: "Store | None", warn: Warn) -> "Dataset":
    """What `training.train` and `evaluation.evaluate` take. Only rows without a text need the store."""
    from minerador.classify.training import Example, build_dataset

    def examples() -> Iterator[Example]:
        unread = []
        for entry in entries:
            if documents := _documents(entry, store):
                yield Example(documents[0], entry.labels, _company(entry, store))
            else:
                unread.append(entry.line)
        warn_of(unread, "left out, as the knowledge base has no pages of the site", warn)

    return build_dataset(examples())


def classify_entries(entries: Iterable[Entry], model: Model, store: "Store | None") -> Iterator[Answer]:
    for entry in entries:
        verdict = model.judge(*_documents(entry, store))
        best, kept = guesses_for(verdict, Company(entry.site)) if verdict else ([], [])
        yield Answer(entry.id, tuple(guess.label or "" for guess in kept), tuple(best))


def _documents(entry: Entry, store: "Store | None") -> list[Document]:
    if entry.text or store is None:
        return [Document.from_text(entry.text)] if entry.text else []
    from minerador.learning.models import stored_documents

    try:
        return stored_documents(store, entry.site)
    except MineradorError:
        return []


def _company(entry: Entry, store: "Store | None") -> str:
    """One site may be written as a key, an alias or a URL."""
    from minerador.sources.names import site_name

    if entry.site and entry.company.lower() == entry.site.lower():
        return store.site(entry.site).name if store and not entry.text else site_name(entry.site) or entry.site
    return entry.company
