"""The child process that owns the pyswip engine, and serves it shards, evidence and places."""

import logging
import os
import pkgutil
import sqlite3
import sys
import tempfile
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from minerador.child import requests
from minerador.errors import MineradorError
from minerador.knowledge import wire
from minerador.knowledge.asking import limit_memory
from minerador.knowledge.caches import DRAFT
from minerador.knowledge.prolog.library import calculations, later_rules, rule_texts
from minerador.knowledge.prolog.shards import Snapshot
from minerador.knowledge.terms import Compound, atom, call, in_ascii

if TYPE_CHECKING:
    from minerador.store.store import Store


def main() -> None:
    try:
        from pyswip import Prolog, registerForeign
        from pyswip.prolog import PrologError
    except Exception as error:
        sys.stdout.buffer.write(wire.EVENT + wire.encode("error", f"pyswip cannot start SWI-Prolog: {error}"))
        return

    def run(goal: str) -> None:
        list(Prolog.query(in_ascii(goal), maxresult=1))

    run(call("use_module", str(Path(__file__).with_name("engine.pl")), []))
    incoming = requests()
    folder, cache, user_texts, sandbox, log_level = next(incoming)
    logging.basicConfig(format="%(message)s")
    logging.getLogger("minerador").setLevel(log_level)
    if sandbox:
        limit_memory()
    try:
        host = Host(folder, cache)
    except sqlite3.Error as error:
        sys.stdout.buffer.write(wire.EVENT + wire.encode("error", f"cannot read the cache in {cache}: {error}"))
        return
    registerForeign(host.serve, name="kb_host_call", arity=2)
    schema = host.snapshot.schema
    rules = [*rule_texts().items(), ("the ontology", schema["rules"])]
    shipped = Compound("shipped", (rules, calculations(), later_rules(), schema["later_facts"]))
    start = call("start", schema["stored"], schema["from_records"], shipped, user_texts, sandbox)
    run(f"minerador_engine:{start}")
    with suppress(PrologError):  # Only `abort` gets past the engine's own catch.
        for goal in incoming:
            run(f"minerador_engine:{goal}")


class Host:
    """Each public method but `serve` answers the request of its name from wire.pl's host/2."""

    def __init__(self, folder: Path, cache: Path) -> None:
        self._folder, self._cache = folder, cache
        self.snapshot = Snapshot(cache)
        self._scratch: tempfile.TemporaryDirectory[str] | None = None

    def serve(self, request: bytes, reply: Any) -> bool:
        name, *arguments = wire.decode(request)
        try:
            answer = call("ok", getattr(self, name)(*arguments))
        except Exception as error:  # ctypes would swallow it, and the goal would merely fail.
            answer = call("error", str(error) if isinstance(error, MineradorError | OSError) else repr(error))
        reply.unify(in_ascii(answer))
        return True

    def shards(self, predicate: str, version: int) -> list[tuple[int, str]]:
        """Each block of a predicate, with the path of its compiled file, which may not exist yet."""
        folder = self._cache / f"swipl-{version}"
        folder.mkdir(parents=True, exist_ok=True)
        return [(shard.block, str(folder / f"{shard.stem}.qlf")) for shard in self.snapshot.shards(predicate)]

    def source(self, predicate: str, arity: int, block: int, compiled: str) -> str:
        """The path of a file to compile, in a folder that no other process uses."""
        self._scratch = self._scratch or tempfile.TemporaryDirectory(prefix=DRAFT, dir=self._cache)
        path = Path(self._scratch.name, Path(compiled).stem + ".pl")
        header = f":- encoding(utf8).\n:- multifile {atom(predicate)}/{arity}.\n"
        path.write_text(header + self.snapshot.text(predicate, block), encoding="utf-8")
        return str(path)

    def keep(self, source: str, path: str) -> None:
        """Put what was compiled in its place, whole or not at all: a cut file would end the engine that loads it."""
        compiled = Path(source).with_suffix(".qlf")
        with compiled.open("rb+") as file:
            os.fsync(file.fileno())
        compiled.replace(path)

    def tidy(self) -> None:
        if self._scratch:
            self._scratch.cleanup()
            self._scratch = None

    def record(self, site: str) -> list[Compound]:
        from minerador.knowledge.prolog.facts import record_facts

        ids = [company_id for company_id, found in self.snapshot.companies_called(site) if found == site]
        return [each for pair in self._store.records(ids) for each in record_facts(*pair, self._store.ontology())]

    def served(self, provider: str, arguments: list[Any]) -> list[Any]:
        """The rows of the function that a kb_provider/2 fact names."""
        return list(pkgutil.resolve_name(provider)(self._store, *arguments))

    def towns(self, text: str) -> list[Compound]:
        from minerador.knowledge.prolog.towns import towns_meant

        return towns_meant(text)

    def file(self, name: str, beside: str) -> tuple[str, str]:
        """The path and text of a file that a user's file consults."""
        from minerador.tables.decoding import read_text

        path = Path(beside).parent / name
        path = path if path.is_file() else path.with_name(path.name + ".pl")
        return str(path.resolve()), read_text(path)

    @cached_property
    def _store(self) -> "Store":
        from minerador.store.store import Store

        return Store(self._folder)
