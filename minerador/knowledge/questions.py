"""Questions to one knowledge base: in Prolog, in SPARQL, or in plain words."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path

from minerador.errors import MineradorError
from minerador.knowledge.answers import DEFAULT_ROWS, DEFAULT_SECONDS, Answers, Limits
from minerador.knowledge.background import background_files
from minerador.knowledge.caches import cache_path
from minerador.knowledge.pool import Pool
from minerador.knowledge.prolog import shards
from minerador.knowledge.prolog.engine import Engine
from minerador.knowledge.prolog.library import Predicate, documented_rules
from minerador.knowledge.prolog.schema import documented
from minerador.knowledge.prolog.swipl import find_swipl
from minerador.store.store import Store

Files = Iterable[Path | str] | Path | str


class Questions:
    """Safe to share between threads. Every question sees the records and background files as they are now."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._engines: Pool[Engine] = Pool()

    def query(
        self,
        goal: str,
        /,
        *,
        consult: Files = (),
        limit: int | None = DEFAULT_ROWS,
        seconds: float | None = DEFAULT_SECONDS,
        sandbox: bool = False,
        **bindings: object,
    ) -> Answers:
        """A row for each answer to a Prolog goal. Other keywords bind its variables: `City="Dayton"`.

        With `sandbox`, the goal can only read, and is held to the sandbox's limits on rows, time and memory.
        """
        limits = Limits.of(limit, seconds, sandbox=sandbox)
        with self._engine(consult, limits, sandbox=sandbox) as engine:
            reply = engine.solve(goal, bindings, limits)
        for name, arity in reply.each("unknown"):
            raise _unknown_predicate(name, arity, self._predicates(engine))
        return Answers(reply.rows, reply.columns, reply.cut, engine.warnings)

    def predicates(self, consult: Files = ()) -> list[Predicate]:
        """All that a goal can ask, the user's own predicates included."""
        if not background_files(self.store.folder, _listed(consult)):
            return self._predicates(None)
        with self._engine(consult, Limits(None, DEFAULT_SECONDS), sandbox=False) as engine:
            return self._predicates(engine)

    def close(self) -> None:
        """End the child processes. A later question starts new ones."""
        self._engines.close()

    @contextmanager
    def _engine(self, consult: Files, limits: Limits, *, sandbox: bool) -> Iterator[Engine]:
        find_swipl()
        folder, cache = self.store.folder, cache_path(self.store, "prolog")
        files = background_files(folder, _listed(consult))
        states = tuple((path, path.stat().st_mtime_ns, path.stat().st_size) for path in files)

        def start() -> Engine:
            return Engine(folder, cache, files, sandbox=sandbox, limits=limits)

        with self._engines.borrow((sandbox, states), shards.refresh(self.store, cache), start) as engine:
            yield engine

    def _predicates(self, engine: Engine | None) -> list[Predicate]:
        described = [*documented(self.store.ontology()), *documented_rules()]
        if engine:
            described += [predicate for file in engine.background for predicate in file.predicates]
        known = {(predicate.name, predicate.arity): predicate for predicate in described}
        for name, arity, file in engine.defined if engine else ():
            if not name.startswith(("kb_", "$")):
                known.setdefault((name, arity), Predicate(name, ("_",) * arity, "", Path(file).name))
        return list(known.values())


def _listed(files: Files) -> list[Path | str]:
    return [files] if isinstance(files, Path | str) else list(files)


def _unknown_predicate(name: str, arity: int, known: list[Predicate]) -> MineradorError:
    names = {predicate.name.lower() for predicate in known}
    nearest = get_close_matches(name.lower(), names, 1)
    meant = " or ".join(str(predicate) for predicate in known if predicate.name.lower() in nearest)
    hint = f"did you mean {meant}?" if meant else "`minerador query --predicates` lists them all"
    return MineradorError(f"unknown predicate {name}/{arity}; {hint}")
