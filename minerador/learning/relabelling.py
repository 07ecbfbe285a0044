"""Runs the classifiers over the stored pages again. Nothing is crawled, and no other value changes."""

from dataclasses import dataclass

from minerador.extract.labels import label_site
from minerador.extract.mining import read_site
from minerador.ontology import Field
from minerador.pipeline.run import Progress
from minerador.store.store import Store


@dataclass(frozen=True)
class LabelChange:
    site: str
    category: str
    before: tuple[str, ...]
    after: tuple[str, ...]


@dataclass(frozen=True)
class Relabelling:
    sites: int
    """Those with stored pages. An imported record has none, and stays as it is."""
    changes: tuple[LabelChange, ...]
    """As the user sees them: a label that a correction overrides is no change."""


def relabel(store: Store, field: Field, progress: Progress | None = None) -> Relabelling:
    """The caller holds `store.writing()`. Each site is saved as it is done, so a second run finishes a stopped one."""
    ontology, total = store.ontology(), store.count()
    sites, changes = 0, []
    for done, shown in enumerate(store.companies(), 1):
        reading = read_site(store.site(shown.site), ontology)
        if reading.pages:
            sites += 1
            mined = store.company(shown.site, corrected=False)
            if (labelled := label_site(mined, reading, store.models)) != mined:
                store.save_record(labelled)
                before, after = shown.values_of(field.name), store.company(shown.site).values_of(field.name)
                if set(before) != set(after):
                    changes.append(LabelChange(shown.site, field.name, before, after))
        if progress:
            progress(done, total)
    return Relabelling(sites, tuple(changes))
