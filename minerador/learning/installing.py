"""Puts a trained model into a knowledge base, in place of a shipped one or as a new category."""

import re
from dataclasses import replace
from pathlib import Path

from minerador.classify.model import Model
from minerador.classify.model_file import SHIPPED, save_model
from minerador.errors import MineradorError
from minerador.learning.models import classified_field, models_folder
from minerador.learning.relabelling import Relabelling, relabel
from minerador.pipeline.run import Progress
from minerador.record.ontology import Field
from minerador.record.vocabulary import M
from minerador.store.store import Store

RETRAINED = "retrained"
"""The entry of a model's provenance which says that `retrain` wrote the file, and so must not start from it."""

_NAME = re.compile(r"[a-z][A-Za-z0-9_]{0,59}")
_EXTENSION = """@prefix m: <{namespace}> .

<urn:minerador:category#{name}> a m:Field ; m:classifier "{name}" .
"""


def install_model(store: Store, model: Model, name: str, progress: Progress | None = None) -> Relabelling:
    """Make the model fill the field `name`, which is added to the ontology if need be, and label every site."""
    model = replace(model, provenance={key: fact for key, fact in model.provenance.items() if key != RETRAINED})
    with store.writing():
        # A model that cannot be written must not leave a field behind that nothing can fill.
        with store.database.transaction():
            field = _field_for(store, name)
            save_model(_in_terms_of(field, model), model_file(store, field))
        base_file(store, field).unlink(missing_ok=True)
        return relabel(store, field, progress)


def restore_model(store: Store, name: str, progress: Progress | None = None) -> Relabelling:
    """Go back to the shipped model or, for a user's category, to the model as it was installed."""
    with store.writing():
        field = classified_field(store, name)
        if field.classifier in SHIPPED:
            model_file(store, field).unlink(missing_ok=True)
            base_file(store, field).unlink(missing_ok=True)
        elif base_file(store, field).is_file():
            base_file(store, field).replace(model_file(store, field))
        return relabel(store, field, progress)


def model_file(store: Store, field: Field) -> Path:
    return models_folder(store) / f"{field.classifier}.model"


def base_file(store: Store, field: Field) -> Path:
    """Where an installed model is kept while a retrained one takes its place."""
    return models_folder(store) / f"{field.classifier}.base.model"


def _field_for(store: Store, name: str) -> Field:
    for field in store.ontology().fields:
        if field.classifier and name in (field.name, field.predicate, field.classifier):
            return field
        if name.lower() == field.name.lower():
            hint = f"did you mean {field.name}?" if field.classifier else "choose another name"
            raise MineradorError(f"there is already a field called {field.name}; {hint}")
    if not _NAME.fullmatch(name):
        raise MineradorError(f"{name!r} cannot name a category: use a small letter, then ASCII letters, digits and _")
    store.add_extension(f"category {name}", _EXTENSION.format(namespace=M, name=name))
    return store.ontology().field(name)


def _in_terms_of(field: Field, model: Model) -> Model:
    """For a field with a closed list, the model with the list's ids as its labels."""
    if not field.concepts:
        return model
    concepts = {label: field.concept(label) for label in model.labels}
    if strangers := [label for label, concept in concepts.items() if concept is None]:
        raise MineradorError(
            f"{field.name} has no {', '.join(map(repr, strangers[:5]))}, only "
            f"{', '.join(concept.name for concept in field.concepts)}; install the model under a new name instead"
        )
    names = tuple(concept.name for concept in concepts.values() if concept)
    if repeated := [label for label, name in zip(concepts, names, strict=True) if names.count(name) > 1]:
        raise MineradorError(f"the labels {', '.join(map(repr, repeated))} mean the same; use one and train again")
    return replace(model, labels=names)
