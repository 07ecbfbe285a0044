"""Finds a knowledge base's models, and the documents that they read."""

from pathlib import Path

from minerador.classify.document import Document
from minerador.classify.model_file import named_model
from minerador.classify.site_text import site_documents
from minerador.errors import MineradorError
from minerador.extract.mining import read_site
from minerador.record.ontology import Field
from minerador.store.store import Store


def models_folder(store: Store) -> Path:
    return store.folder / "models"


def model_file(store: Store, field: Field) -> Path:
    return models_folder(store) / f"{field.classifier}.model"


def base_file(store: Store, field: Field) -> Path:
    """Where an installed model is kept while a retrained one takes its place."""
    return models_folder(store) / f"{field.classifier}.base.model"


def labels_on_offer(store: Store, field: Field) -> tuple[str, ...]:
    """Those of the field's model or, while it has none, of its closed list."""
    model = named_model(field.classifier or "", models_folder(store))
    return model.labels if model else tuple(concept.name for concept in field.concepts)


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
