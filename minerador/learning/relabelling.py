"""Runs the classifiers over the stored pages again. Nothing is crawled, and only labels and codes change."""

import json
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from minerador.extract.labels import label_site
from minerador.extract.mining import read_site
from minerador.ontology import Field
from minerador.pipeline.run import Progress
from minerador.record.company import Company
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
    """The caller holds `store.writing()`. Each site is saved as it is done, so a second run finishes a stopped one.

    The changes of a stopped run wait in a journal, and the run that finishes reports them with its own.
    """
    journal = store.models / f"{field.name}.changes.jsonl"
    unreported, total = _journalled(journal), store.count()
    sites, changes = 0, []
    for done, shown in enumerate(store.companies(), 1):
        if (after := _labels_afresh(store, shown, field)) is not None:
            sites += 1
            before, earlier = shown.values_of(field.name), unreported.get(shown.site)
            change = LabelChange(shown.site, field.name, before, after)
            if earlier and earlier.after == before:
                change = replace(change, before=earlier.before)
            if after != before:
                _journal(journal, change)
            if set(change.before) != set(after):
                changes.append(change)
        if progress:
            progress(done, total)
    journal.unlink(missing_ok=True)
    return Relabelling(sites, tuple(changes))


def _labels_afresh(store: Store, shown: Company, field: Field) -> tuple[str, ...] | None:
    """Saves the site's new labels, and gives the field's as the user then sees them. None if it has no pages."""
    reading = read_site(store.site(shown.site), store.ontology())
    if not reading.pages:
        return None
    mined = store.company(shown.site, corrected=False)
    if (labelled := label_site(mined, reading, store.models)) == mined:
        return shown.values_of(field.name)
    store.save_record(labelled)
    return store.company(shown.site).values_of(field.name)


def _journal(path: Path, change: LabelChange) -> None:
    path.parent.mkdir(exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        file.write(f"\n{json.dumps(astuple(change))}")


def _journalled(path: Path) -> dict[str, LabelChange]:
    changes = {}
    for line in path.read_text("utf-8").splitlines() if path.is_file() else ():
        with suppress(ValueError):  # A killed run may leave half a line.
            site, category, before, after = json.loads(line)
            changes[site] = LabelChange(site, category, tuple(before), tuple(after))
    return changes
