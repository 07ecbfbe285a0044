"""The runs that were asked for in the browser. Each is kept on disk until it is done, so that it can be continued."""

import json
import shutil
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from fastapi import HTTPException

from minerador.enriching.job import Enriched
from minerador.errors import MineradorError
from minerador.knowledge.caches import cache_path, digest
from minerador.knowledge_base import KnowledgeBase
from minerador.pipeline.run import Progress, Summary
from minerador.sources.options import CrawlOptions
from minerador.web.uploads import without_folder

_KEPT_SUFFIXES = (".xlsx", ".xlsm", ".csv", ".tsv", ".txt")
_DESCRIPTION = "run.json"


@dataclass(frozen=True)
class SavedRun:
    title: str
    options: dict[str, Any] = field(default_factory=dict)
    """Those of `mine`, or of `enrich`."""
    fills_in: bool = False


class SavedRuns:
    def __init__(self, base: KnowledgeBase, crawl: CrawlOptions) -> None:
        self._base = base
        # An option that is not given leaves each site its own.
        self._crawl = {name: value for name, value in asdict(crawl).items() if value != getattr(CrawlOptions(), name)}

    def save(self, run: SavedRun, files: Mapping[str, bytes]) -> str:
        """Returns its key, which is the same for the same run."""
        described = json.dumps(asdict(run))
        key = digest(b"".join((described.encode(), *files.values())))
        (given := self._folder("runs") / key / "given").mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (given / name).write_bytes(content)
        (given.parent / "draft").write_text(described)
        (given.parent / "draft").replace(given.parent / _DESCRIPTION)
        return key

    def unfinished(self) -> dict[str, SavedRun]:
        """By key, the latest first."""
        paths = sorted(self._folder("runs").glob(f"*/{_DESCRIPTION}"), key=lambda path: -path.stat().st_mtime)
        return {path.parent.name: SavedRun(**json.loads(path.read_text())) for path in paths}

    def find(self, key: str) -> SavedRun:
        if not (run := self.unfinished().get(key)):
            raise HTTPException(404, "that run is not waiting to be continued")
        return run

    def discard(self, key: str) -> None:
        self.find(key)
        shutil.rmtree(self._folder("runs") / key)

    def carry_out(self, key: str, progress: Progress, warn: Callable[[str], None]) -> Summary | Enriched:
        run, given = self.find(key), self._folder("runs") / key / "given"
        begun = given.parent / "begun"

        def note_progress(done: int, total: int) -> None:
            begun.touch()
            progress(done, total)

        options: dict[str, Any] = self._crawl | run.options | {"progress": note_progress}
        options["warn"] = lambda message: warn(without_folder(message, given))
        files = sorted(given.iterdir())
        try:
            result = self._fill_in(files[0], options) if run.fills_in else self._base.mine(files, **options)
        except MineradorError as error:
            if not begun.exists():  # Such as a sheet that cannot be read, with which there is nothing to continue.
                shutil.rmtree(given.parent, ignore_errors=True)
            raise MineradorError(without_folder(str(error), given)) from error
        shutil.rmtree(given.parent, ignore_errors=True)
        return result

    def filled_sheet(self) -> Path | None:
        """The last one that was filled in."""
        return next(self._folder("filled").iterdir(), None)

    def _fill_in(self, sheet: Path, options: dict[str, Any]) -> Enriched:
        suffix = sheet.suffix if sheet.suffix.lower() in _KEPT_SUFFIXES else ".xlsx"
        done = self._base.enrich(sheet, sheet.parents[1] / f"{sheet.stem} filled in{suffix}", **options)
        shutil.rmtree(self._folder("filled"))
        done.out.replace(self._folder("filled") / done.out.name)
        return replace(done, out=Path(done.out.name))

    def _folder(self, name: str) -> Path:
        return cache_path(self._base.store, f"workbench/{name}")
