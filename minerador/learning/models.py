"""Finds a knowledge base's models, and the documents that they read."""

from pathlib import Path

from minerador.classify.document import Document
from minerador.classify.site_text import site_documents
from minerador.errors import MineradorError
from minerador.extract.mining import read_site
from minerador.ontology import Field
from minerador.store.store import Store


def model_file(store: Store, field: Field) -> Path:
    return store.models / f"{field.classifier}.model"


def base_file(store: Store, field: Field) -> Path:
    """Where an installed model is kept while a retrained one takes its place."""
    return store.models / f"{field.classifier}.base.model"


def classified_field(store: Store, name: str) -> Field:
    ontology = store.ontology()
    field = ontology.field(name)
    if not field.classifier:
        names = ", ".join(other.name for other in ontology.fields if other.classifier)
        raise MineradorError(f"no classifier fills {field.name}; the categories are {names}")
    return field


def stored_documents(store: Store, site: str) -> list[Document]:
    """A site's text in each of its languages, the main one first; none if it has no stored pages."""
    pages = read_site(store.site(site), store.ontology()).pages
    return site_documents(pages) if pages else []
