"""Puts a trained model into a knowledge base, in place of a shipped one or as a new category."""

import re
from dataclasses import replace

from minerador.classify.model import Model
from minerador.classify.model_file import RETRAINED, SHIPPED, save_model
from minerador.errors import MineradorError
from minerador.learning.models import base_file, classified_field, model_file
from minerador.learning.relabelling import Relabelling, relabel
from minerador.ontology import Field
from minerador.pipeline.run import Progress
from minerador.record.own_names import RESERVED
from minerador.record.vocabulary import M
from minerador.store.store import Store

_NAME = re.compile(r"[a-z][A-Za-z0-9_]{0,59}")
_EXTENSION = """@prefix m: <{namespace}> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .

<urn:minerador:category#{name}> a {types} ; m:classifier "{name}" .
"""


def install_model(store: Store, model: Model, name: str, progress: Progress | None = None) -> Relabelling:
    """Make the model fill the field `name`, which is added to the ontology if need be, and label every site."""
    model = replace(model, provenance={key: fact for key, fact in model.provenance.items() if key != RETRAINED})
    with store.writing():
        # A model that cannot be written must not leave a field behind that nothing can fill.
        with store.database.transaction():
            field = _field_for(store, name, model)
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


def _field_for(store: Store, name: str, model: Model) -> Field:
    for field in store.ontology().fields:
        if field.classifier and name in (field.name, field.predicate, field.classifier):
            # A field that the user declared in a file of her own stays as she declared it.
            is_ours = any(extension.name == _extension_name(field.name) for extension in store.extensions())
            return _declare(store, field.name, model) if is_ours else field
        if name.lower() == field.name.lower() and (field.name in RESERVED or not field.shipped):
            hint = f"did you mean {field.name}?" if field.classifier else "choose another name"
            raise MineradorError(f"there is already a field called {field.name}; {hint}")
    if not _NAME.fullmatch(name):
        raise MineradorError(f"{name!r} cannot name a category: use a small letter, then ASCII letters, digits and _")
    return _declare(store, name, model)


def _declare(store: Store, name: str, model: Model) -> Field:
    types = "m:Field" if model.settings.several else "m:Field, owl:FunctionalProperty"
    try:
        store.add_extension(_extension_name(name), _EXTENSION.format(namespace=M, name=name, types=types))
    except MineradorError as error:
        # The line is in Turtle that the user never saw.
        raise MineradorError(re.sub(r"^category \w+, line \d+: ", "", str(error))) from error
    return store.ontology().field(name)


def _extension_name(category: str) -> str:
    return f"category {category}"


def _in_terms_of(field: Field, model: Model) -> Model:
    """The model with an id for each label that names one of the field's concepts. Other labels stay as they are."""
    names = tuple(concept.name if (concept := field.concept(label)) else label for label in model.labels)
    if repeated := [label for label, name in zip(model.labels, names, strict=True) if names.count(name) > 1]:
        raise MineradorError(f"the labels {', '.join(map(repr, repeated))} mean the same; use one and train again")
    return replace(model, labels=names)
