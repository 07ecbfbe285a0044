"""The parent's side of a Prolog engine.

pyswip starts one engine per process, on import, and lets it run one query at a time. So each engine is a child process.
"""

import logging
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

from minerador.errors import MineradorError
from minerador.knowledge.answers import Limits
from minerador.knowledge.asking import Answerer, Reply
from minerador.knowledge.background import file_states, read_background
from minerador.knowledge.prolog.shards import Snapshot
from minerador.knowledge.prolog.swipl import pyswip_environment
from minerador.knowledge.terms import Compound, call

_LEAST_SECONDS_TO_START = 60
_MOST_WARNINGS = 10


class Engine:
    def __init__(self, folder: Path, cache: Path, files: Sequence[Path], *, sandbox: bool, limits: Limits) -> None:
        self._child = Answerer("minerador.knowledge.prolog.host", pyswip_environment(), quiet=sandbox)
        try:
            with closing(Snapshot(cache)) as snapshot:
                self.background = [read_background(path, snapshot) for path in files]
            # A file that was copied into background/ and is consulted too would give every answer twice.
            distinct = {(each.path.name, each.text): each for each in self.background}.values()
            texts = [(each.kind, str(each.path), each.text) for each in distinct]
            seconds = limits.seconds and max(limits.seconds, _LEAST_SECONDS_TO_START)
            log_level = logging.getLogger("minerador.knowledge").getEffectiveLevel()
            reply = self._child.ask((folder.resolve(), cache, texts, sandbox, log_level), Limits(None, seconds))
            if reply.cut:
                raise MineradorError(f"the background knowledge was still loading after {seconds:g} seconds")
        except BaseException:
            self.close()
            raise
        self.warnings = [warning for each in self.background for warning in each.warnings]
        warnings = [warning for (warning,) in reply.each("warning")]
        self.warnings += warnings[:_MOST_WARNINGS]
        if len(warnings) > _MOST_WARNINGS:
            self.warnings.append(f"and {len(warnings) - _MOST_WARNINGS:,} more warnings")
        self._nested = [Path(path) for (path,) in reply.each("consulted")]
        self._nested_states = file_states(self._nested)
        self.defined: list[tuple[str, int, str]] = [(name, arity, file) for name, arity, file in reply.each("defined")]
        """The name, arity and file of each predicate that the user's files define."""

    @property
    def alive(self) -> bool:
        """False, too, once a file that a user's file consulted has changed."""
        return self._child.alive and file_states(self._nested) == self._nested_states

    def close(self) -> None:
        self._child.close()

    def solve(self, how: str, goal: str, bindings: Mapping[str, object], limits: Limits) -> Reply:
        """`how` is `rows` or `proofs`."""
        pairs = [Compound("=", pair) for pair in bindings.items()]
        return self._child.ask(call("answer", how, goal, pairs, limits.rows), limits)
