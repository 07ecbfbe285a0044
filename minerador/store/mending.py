"""The part of the Python API that corrects records."""

from minerador.record.company import Company
from minerador.record.corrections import ListedCorrection, listed
from minerador.store.store import Store


class Mending:
    """A value is named as `show` prints it, by the start of that, by a JSON object of some parts, or as `#2`."""

    store: Store

    def correct(self, site: str, field: str, value: str, *, replacing: str | None = None) -> Company:
        """Set a single-valued field, or add to a list. The correction outlives every later mining."""
        from minerador.store.correcting import correct

        return correct(self.store, site, field, add=value, remove=replacing)

    def remove(self, site: str, field: str, value: str = "") -> Company:
        """Remove one value for good; with no `value`, all that the field now holds."""
        from minerador.store.correcting import correct

        return correct(self.store, site, field, remove=value)

    def corrections(self, site: str | None = None) -> list[ListedCorrection]:
        """Those of one site, or of all; the oldest first."""
        return listed(self.store.corrections(site), self.store.ontology())

    def undo(self, *numbers: int) -> None:
        """Take back the corrections with these numbers, and no other."""
        self.store.drop_corrections(numbers)

    def undo_corrections(self, site: str, field: str) -> Company:
        """Put a field back as it was mined."""
        from minerador.store.correcting import undo_corrections

        return undo_corrections(self.store, site, field)
