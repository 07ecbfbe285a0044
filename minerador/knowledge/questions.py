"""Questions to one knowledge base: in Prolog or in SPARQL."""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from minerador.errors import MineradorError
from minerador.knowledge.answers import DEFAULT_PROOFS, DEFAULT_ROWS, DEFAULT_SECONDS, Answers, Limits
from minerador.knowledge.asking import Answerer, LoadingError, Reply
from minerador.knowledge.background import file_states, files_to_load
from minerador.knowledge.background_folder import BackgroundFolder
from minerador.knowledge.caches import cache_path, despite_clearing
from minerador.knowledge.pool import Pool
from minerador.knowledge.prolog import shards
from minerador.knowledge.prolog.engine import Engine
from minerador.knowledge.prolog.library import Predicate, documented_rules
from minerador.knowledge.prolog.schema import documented
from minerador.knowledge.prolog.swipl import find_swipl
from minerador.knowledge.proofs import Explanation, explanation
from minerador.knowledge.rdf.versions import UnreadableError, current_version, open_version, read_current
from minerador.knowledge.slips import prolog_bracket_hints, prolog_value_hint, prolog_variable_hints
from minerador.knowledge.upkeep import mend_prolog
from minerador.store.store import Store

if TYPE_CHECKING:
    import rdflib

Files = Iterable[Path | str] | Path | str
T = TypeVar("T")

_SPARQL_HOST = "minerador.knowledge.rdf.host"
_SYNTAX_ERROR = "syntax error"


class Questions(BackgroundFolder):
    """Safe to share between threads. Every question sees the records and background files as they are now."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._engines: Pool[Engine] = Pool()
        self._graphs: Pool[Answerer] = Pool()
        self._rdf_lock = threading.Lock()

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
        reply, warnings = self._solve("rows", goal, bindings, consult, limits, sandbox=sandbox)
        return Answers(reply.rows, reply.columns, reply.cut, warnings)

    def explain(
        self,
        goal: str,
        /,
        *,
        consult: Files = (),
        limit: int | None = DEFAULT_PROOFS,
        seconds: float | None = DEFAULT_SECONDS,
        sandbox: bool = False,
        **bindings: object,
    ) -> Explanation:
        """As `query`, with each answer's proof down to pages and files; or the first condition that nothing meets."""
        limits = Limits.of(limit, seconds, sandbox=sandbox)
        return explanation(*self._solve("proofs", goal, bindings, consult, limits, sandbox=sandbox))

    def sparql(
        self,
        query: str,
        /,
        *,
        bindings: Mapping[str, str | float | bool] | None = None,
        limit: int | None = DEFAULT_ROWS,
        seconds: float | None = DEFAULT_SECONDS,
        sandbox: bool = False,
    ) -> Answers:
        """The rows of a SPARQL query, which can only read, and only from here. `bindings` fills selected variables.

        With `sandbox`, it is also held to the sandbox's limits on rows, time and memory.
        """
        limits = Limits.of(limit, seconds, sandbox=sandbox)

        def ask(folder: Path) -> Answers:
            with self._graphs.borrow(sandbox, folder, lambda: Answerer(_SPARQL_HOST, quiet=True)) as child:
                reply = child.ask((folder, sandbox, query, dict(bindings or {}), limits.rows), limits)
            for (cause,) in reply.each("unreadable"):
                raise UnreadableError(cause)
            return Answers(reply.rows, reply.columns, reply.cut, [text for (text,) in reply.each("warning")])

        return self._read_rdf(ask)

    def graph(self) -> "rdflib.Graph":
        """The triples as they are now, as a read-only rdflib graph."""
        import oxrdflib
        from rdflib.graph import DATASET_DEFAULT_GRAPH_ID, Graph

        triples = oxrdflib.OxigraphStore(store=self._read_rdf(open_version))
        return Graph(triples, DATASET_DEFAULT_GRAPH_ID)

    def predicates(self, consult: Files = ()) -> list[Predicate]:
        """All that a goal can ask, the user's own predicates included."""
        if not files_to_load(self.store.folder, listed(consult)):
            return self._predicates(None)
        with self._engine(consult, Limits(None, DEFAULT_SECONDS), sandbox=False) as engine:
            return self._predicates(engine)

    def prepare(self) -> None:
        """Bring the caches that `find` and `query` use up to date, so that the next question need not wait."""
        shards.refresh(self.store, cache := cache_path(self.store, "prolog"))
        limits = Limits(None, None)
        with (
            suppress(MineradorError),  # Mining needs no SWI-Prolog, and a question will say what is wrong.
            closing(Engine(self.store.folder, cache, [], sandbox=False, limits=limits)) as engine,
        ):
            engine.solve("rows", "minerador_lazy:compile_missing", {}, limits)

    def close(self) -> None:
        """End the child processes. A later question starts new ones."""
        self._engines.close()
        self._graphs.close()

    def _solve(
        self, how: str, goal: str, bindings: Mapping[str, object], consult: Files, limits: Limits, *, sandbox: bool
    ) -> tuple[Reply, list[str]]:
        hints, files = prolog_variable_hints(goal), listed(consult)

        def attempt() -> tuple[Engine, Reply]:
            with self._engine(files, limits, sandbox=sandbox) as engine:
                return engine, engine.solve(how, goal, bindings, limits)

        def mending() -> tuple[Engine, Reply]:
            try:
                return attempt()
            except (LoadingError, sqlite3.DatabaseError):
                self._engines.close()
                mend_prolog(self.store)
                return attempt()

        try:
            engine, reply = despite_clearing(self.store, mending)
        except MineradorError as error:
            if str(error).startswith(_SYNTAX_ERROR) and (missing := prolog_bracket_hints(goal)):
                raise MineradorError(f"{_SYNTAX_ERROR}: {missing[0]}") from None
            raise MineradorError("; ".join([str(error), *hints])) from None
        for name, arity in reply.each("unknown"):
            raise _unknown_predicate(name, arity, self._predicates(engine))
        hints += filter(None, (prolog_value_hint(*event) for event in reply.each("likely")))
        hints += (warning for (warning,) in reply.each("warning"))
        return reply, [*engine.warnings, *dict.fromkeys(hints)]

    def _read_rdf(self, read: Callable[[Path], T]) -> T:
        def choose() -> Path:
            with self._rdf_lock:
                return current_version(self.store)

        return despite_clearing(self.store, lambda: read_current(choose, read))

    @contextmanager
    def _engine(self, consult: Files, limits: Limits, *, sandbox: bool) -> Iterator[Engine]:
        find_swipl()
        folder, cache = self.store.folder, cache_path(self.store, "prolog")
        files = files_to_load(folder, listed(consult))

        def start() -> Engine:
            return Engine(folder, cache, files, sandbox=sandbox, limits=limits)

        with self._engines.borrow((sandbox, file_states(files)), shards.refresh(self.store, cache), start) as engine:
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


def listed(files: Files) -> list[Path | str]:
    return [files] if isinstance(files, Path | str) else list(files)


def _unknown_predicate(name: str, arity: int, known: list[Predicate]) -> MineradorError:
    names = {predicate.name.lower() for predicate in known}
    nearest = get_close_matches(name.lower(), names, 1, cutoff=0.65)
    meant = " or ".join(str(predicate) for predicate in known if predicate.name.lower() in nearest)
    hint = f"did you mean {meant}?" if meant else "`minerador query --predicates` lists them all"
    return MineradorError(f"unknown predicate {name}/{arity}; {hint}")
