"""The part of the Python API that forgets sites, and backs up and checks a knowledge base."""

from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from minerador.arguments import StrPath
from minerador.knowledge.caches import clear_caches
from minerador.knowledge.questions import Questions
from minerador.sources.target import Target
from minerador.store.upkeep import Fault, back_up, database_faults, site_faults


class Upkeep(Questions):
    def forget(self, site: str, *, block: bool = False) -> list[str]:
        """Remove a company with its record, pages, history and corrections. Returns its sites, aliases included.

        With `block`, later runs and imports leave it out.
        """
        with self.store.writing():
            names = self.store.forget(site, block=block)
        self._clear_caches()
        return names

    def blocked(self) -> list[str]:
        """The sites that runs and imports leave out."""
        return self.store.blocked()

    def unblock(self, site: str) -> list[str]:
        """Let a blocked company into runs again. Returns its sites."""
        return self.store.unblock(site)

    def _clear_caches(self) -> None:
        """But for the index of pages, which would take as long to build again as the sites did to mine."""
        from minerador.answers.pages.index import PAGES

        Questions.close(self)
        clear_caches(self.store, keep=PAGES.name)
        PAGES.erase(self.store)

    def backup(self, file: StrPath) -> None:
        """Copy the database as of one moment, even during a run. Pages, models and background files are not in it."""
        back_up(self.store, Path(file))

    def check(self) -> list[Fault]:
        """Look for damage in the database, the records, the pages and the caches, and rebuild what can be."""
        from minerador.answers.indexing import CATALOGUE
        from minerador.answers.pages.index import PAGES
        from minerador.knowledge.upkeep import check_caches
        from minerador.pipeline.run import Run

        with nullcontext() if self.store.read_only else self.store.writing():
            faults = database_faults(self.store)
            if not all(fault.mended for fault in faults):
                return faults
            faults += site_faults(self.store)
            if lost := [Target(fault.site) for fault in faults if fault.site and fault.mended]:
                Run(self.store, reextract=True, keeps_changes=True).over(lost)
                faults = [self._as_it_stands(fault) for fault in faults]
        if all(fault.mended for fault in faults if fault.part == "record"):
            problems = *CATALOGUE.check(self.store), *PAGES.check(self.store), *check_caches(self.store)
            faults += (Fault("cache", None, problem, mended=True) for problem in problems)
        return faults

    def _as_it_stands(self, fault: Fault) -> Fault:
        if fault.site and fault.mended and self.store.own_record(fault.site) is None:
            return replace(fault, problem="it was damaged, and its pages gave no record", mended=False)
        return fault
