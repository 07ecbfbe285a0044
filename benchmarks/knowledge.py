"""Times questions to a knowledge base of generated companies, beside plain swipl and pyswip's own iteration.

    python benchmarks/knowledge.py 100000 [--kb FOLDER]

Each line gives seconds on the clock, seconds of CPU, and the peak memory of the command with its child processes.
A folder that already holds the companies is used as it is, but its cache is built again. Needs Linux, for /proc.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from generated_companies import add_companies, company

from minerador.export import prolog
from minerador.knowledge.prolog.swipl import find_swipl, pyswip_environment
from minerador.knowledge.questions import Questions
from minerador.knowledge.terms import atom
from minerador.store.store import Store

SELECTIVE = "city(Site, 'Chicago'), industry(Site, automotive), phone(Site, Phone)"
MANY_ROWS = "company_name(Site, Name)"
FIND = ["find", "155/80R13", "--near", "Los Angeles, CA", "--within", "80", "--max-price", "60"]
JOIN = """SELECT ?city (COUNT(?offer) AS ?offers) (MIN(?price) AS ?lowest) {
    ?offer schema:category "tire"; schema:price ?price . ?company schema:makesOffer ?offer; schema:address ?address .
    ?address schema:addressLocality ?city } GROUP BY ?city"""
PREPARE = "import sys, minerador; minerador.KnowledgeBase(sys.argv[1]).prepare()"
PYSWIP_ROWS = """
import sys, time
from pyswip import Prolog
list(Prolog.query(f"consult({sys.argv[1]})"))
times = []
for _ in range(3):
    start = time.perf_counter()
    rows = list(Prolog.query(sys.argv[2]))
    times.append(time.perf_counter() - start)
print(len(rows), min(times))
"""


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu: float
    megabytes: float
    output: str


def memory_of(pid: int) -> int:
    """The resident bytes of a process and all below it."""
    with suppress(OSError):
        own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        return own + sum(map(memory_of, map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())))
    return 0


def run(command: list[str]) -> Run:
    with tempfile.TemporaryFile("w+") as out:
        before, start, peak = os.times(), time.perf_counter(), 0
        process = subprocess.Popen(command, stdout=out, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            peak = max(peak, memory_of(process.pid))
            time.sleep(0.01)
        seconds, after = time.perf_counter() - start, os.times()
        if process.returncode:
            sys.exit(f"failed: {command}")
        out.seek(0)
        cpu = after.children_user + after.children_system - before.children_user - before.children_system
        return Run(seconds, cpu, peak / 1e6, out.read())


def measure(label: str, command: list[str], times: int = 1) -> Run:
    best = min((run(command) for _ in range(times)), key=lambda each: each.seconds)
    rows = len(best.output.splitlines())
    print(f"{label:52} {best.seconds:7.2f} s {best.cpu:7.2f} s CPU {best.megabytes:5.0f} MB {rows:7} rows", flush=True)
    return best


def minerador(store: Store, *arguments: str) -> list[str]:
    return [sys.executable, "-m", "minerador", *arguments, "--kb", str(store.folder), "--format", "jsonl"]


def after_mining(store: Store) -> None:
    """`mine` prepares the caches as it goes. A knowledge base that has none pays for that at its first question."""
    measure("preparing the caches, which mine does as it goes", [sys.executable, "-c", PREPARE, str(store.folder)])
    measure("first find --near after mining", minerador(store, *FIND))
    measure("first selective query after mining", minerador(store, "query", SELECTIVE))


def against_swipl(store: Store, scratch: Path) -> None:
    export, bare = scratch / "all.pl", scratch / "bare.pl"
    with export.open("w", encoding="utf-8") as out:
        prolog.write(store, out)
    with export.open(encoding="utf-8") as lines, bare.open("w", encoding="utf-8") as out:
        facts, kept = 0, 0
        for line in lines:
            # The generated facts are those that open with a quoted site.
            is_fact = "('" in line and ".example'" in line
            is_aid = is_fact and line.startswith(("kb_", "evidence("))
            facts, kept = facts + is_fact, kept + (is_fact and not is_aid)
            out.write("" if is_aid else line)
    print(f"{store.count():,} companies; {kept:,} facts, or {facts:,} with evidence and look-up keys")
    ours = measure("selective query, new process", minerador(store, "query", SELECTIVE), 3)
    for label, path in (("the export", export), ("the export less evidence and keys", bare)):
        goal = f"forall(({SELECTIVE}), (print(Site-Phone), nl))"
        plain = measure(f"swipl consulting {label}", [find_swipl(), "-g", goal, "-t", "halt", str(path)])
        assert len(plain.output.splitlines()) == len(ours.output.splitlines())
        print(f"  ours is {plain.seconds / ours.seconds:.1f} times as fast")


def against_pyswip(store: Store, scratch: Path) -> None:
    names = scratch / "names.pl"
    with (scratch / "all.pl").open(encoding="utf-8") as lines:
        facts = "".join(line for line in lines if line.startswith("company_name('"))
    names.write_text(":- encoding(utf8).\n" + facts, encoding="utf-8")
    command = [sys.executable, "-c", PYSWIP_ROWS, atom(str(names)), MANY_ROWS]
    count, theirs = subprocess.check_output(command, env=os.environ | pyswip_environment(), text=True).split()
    questions, times = Questions(store), []
    for _ in range(4):
        start = time.perf_counter()
        assert len(questions.query(MANY_ROWS)) == int(count)
        times.append(time.perf_counter() - start)
    questions.close()
    ours = min(times)
    print(f"{count} rows: {ours:.2f} s, and {float(theirs):.2f} s by pyswip: {float(theirs) / ours:.1f} times as fast")


def cached_questions(store: Store) -> None:
    measure("find --near, cached", minerador(store, *FIND), 3)
    measure("SPARQL join, which builds the cache", minerador(store, "sparql", JOIN))
    measure("SPARQL join, cached", minerador(store, "sparql", JOIN), 3)
    thesis = minerador(store, "query", "produto(E, tire, '155/80R13', _, Preco), cidade(E, Cidade)")
    measure("the thesis's produto/5 and cidade/2, first time", thesis)
    questions = Questions(store)
    facts = [each for each in questions.predicates() if each.source == "facts"]
    touch_all = ", ".join(f"ignore({each.name}({', '.join('_' * each.arity)}))" for each in facts)
    rules = "ignore((mentions(S, tire), near(S, '92655', _), share_address(S, _, _), competitor(S, _), !))"
    measure("every predicate loaded at once", minerador(store, "query", f"{touch_all}, {rules}", "--seconds", "0"))


def after_changes(store: Store, count: int) -> None:
    add_companies(store, range(count, count + 10))
    measure("selective query after ten more sites", minerador(store, "query", SELECTIVE))
    measure("SPARQL join after ten more sites", minerador(store, "sparql", JOIN))
    scattered = range(0, count, max(1, count // 10))
    for number in scattered:
        store.save_record(replace(company(number), phones=("+17148920000",)))
    measure("selective query after ten scattered sites change", minerador(store, "query", SELECTIVE))
    add_companies(store, scattered)
    for number in range(count, count + 10):
        store.forget(company(number).site)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("count", type=int)
    parser.add_argument("--kb", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        store = Store(arguments.kb or scratch / "kb", create=True)
        add_companies(store, range(store.count(), arguments.count))
        shutil.rmtree(store.folder / "cache", ignore_errors=True)
        after_mining(store)
        against_swipl(store, scratch)
        against_pyswip(store, scratch)
        cached_questions(store)
        after_changes(store, arguments.count)


if __name__ == "__main__":
    main()
