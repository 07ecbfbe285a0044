import os
import shutil
import sqlite3
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from rdflib import URIRef

from minerador.knowledge import questions
from minerador.knowledge.caches import cache_path, clear_caches
from minerador.knowledge.prolog import shards
from minerador.knowledge.questions import Questions
from minerador.knowledge.rdf import loading, versions
from minerador.knowledge.upkeep import check_caches
from minerador.record.company import Company
from minerador.store.store import Store

NAME = URIRef("https://schema.org/name")
NAMES = "SELECT ?Name { [] a schema:Organization; schema:name ?Name }"


def companies(count):
    return [Company(f"s{number}.example", f"Firm {number}", phones=("+17148920000",)) for number in range(count)]


def compiled(kb):
    return {path.name: path.stat().st_mtime_ns for path in kb.store.folder.glob("cache/prolog/*/*.qlf")}


def test_only_stale_shards_are_compiled_again(new_kb, monkeypatch):
    monkeypatch.setattr(shards, "COMPANIES_PER_BLOCK", 4)
    kb = new_kb(companies(11))
    kb.query("company_name(S, _), phone(S, _)")
    before = compiled(kb)
    kb.store.save_record(Company("s5.example", "Renamed", phones=("+17148920000",)))
    assert kb.query("company_name(S, 'Renamed'), phone(S, _)") == [{"S": "s5.example"}]
    after = compiled(kb)
    assert (len(before), len(after), len(before.items() & after.items())) == (6, 6, 5)


def test_preparing_leaves_nothing_for_a_question_to_compile(new_kb):
    kb = new_kb(companies(3))
    kb.prepare()
    before = compiled(kb)
    assert len(kb.query("company_name(S, _), phone(S, _), once(concept(_, _, _, _))")) == 3
    assert compiled(kb) == before != {}


def test_both_languages_follow_additions_changes_and_removals(new_kb):
    kb = new_kb(companies(2))

    def names():
        in_prolog = sorted(row["Name"] for row in kb.query("company_name(_, Name)"))
        assert in_prolog == sorted(row["Name"] for row in kb.sparql(NAMES))
        return in_prolog

    assert names() == ["Firm 0", "Firm 1"]
    kb.store.save_record(Company("new.example", "New"))
    kb.store.save_record(Company("s0.example", "Changed"))
    kb.store.forget("s1.example")
    assert names() == ["Changed", "New"]
    assert kb.sparql("ASK { ?c schema:telephone ?number }") == [{"answer": False}]
    assert len(list(kb.store.folder.glob("cache/rdf/*"))) == 1


def test_askers_that_share_a_folder_with_a_writer_never_fail_or_go_back(new_kb):
    kb = new_kb(companies(1))

    def ask(language):
        own, counts = Questions(Store(kb.store.folder)), []
        for number in range(4):
            own.store.save_record(Company(f"{language}{number}.example", "Late"))
            counts.append(len(own.query("company_name(_, _N)") if "p" in language else own.sparql(NAMES)))
        own.close()
        return counts

    with ThreadPoolExecutor(4) as pool:
        for counts in pool.map(ask, ["pa", "pb", "ra", "rb"]):
            assert counts == sorted(set(counts))
    assert len(kb.query("company(_S)")) == len(kb.sparql(NAMES)) == 17


@pytest.mark.parametrize("harm", ["delete", "garble"])
def test_a_lost_cache_is_made_again(new_kb, harm):
    kb = new_kb(companies(2))
    kb.query("company(_)")
    kb.close()
    shutil.rmtree(kb.store.folder / "cache")
    if harm == "garble":
        (kb.store.folder / "cache/prolog").mkdir(parents=True)
        (kb.store.folder / "cache/prolog/facts.sqlite").write_text("not a database " * 100)
    assert len(kb.query("company(_)")) == 2


@pytest.mark.parametrize("harm", ["compiled", "facts", "schema"])
def test_damaged_prolog_facts_are_made_again(new_kb, harm):
    kb = new_kb(companies(2))
    kb.query("company(_)")
    kb.close()
    folder = kb.store.folder / "cache/prolog"
    if harm == "compiled":
        for path in folder.glob("*/*.qlf"):
            path.write_bytes(path.read_bytes()[:-40])
    elif harm == "facts":
        with closing(sqlite3.connect(folder / "facts.sqlite")) as facts, facts:
            facts.execute("UPDATE shards SET facts = x'0102'")
    else:
        content = (folder / "facts.sqlite").read_bytes()
        (folder / "facts.sqlite").write_bytes(content[:8192] + b"?" * (len(content) - 8192))
    assert len(kb.query("company(_S), phone(_S, _)")) == 2


def test_a_folder_may_have_any_name(new_kb):
    assert new_kb(companies(1), "O'Brien's $HOME são [1]").query("company(S)") == [{"S": "s0.example"}]


@pytest.mark.parametrize("count", [len, lambda graph: len(set(graph.objects(None, NAME)))], ids=["sparql", "graph"])
def test_a_version_removed_between_choosing_and_opening_it_is_no_failure(new_kb, monkeypatch, count):
    kb = new_kb(companies(1))
    choose = versions.current_version

    def overtaken(store):
        """Another asker makes a newer version, and removes the one that was just chosen."""
        monkeypatch.undo()
        chosen = choose(store)
        os.utime(chosen, (0, 0))
        store.save_record(Company("late.example", "Late"))
        assert choose(store) != chosen and not chosen.exists()
        return chosen

    monkeypatch.setattr(questions, "current_version", overtaken)
    assert count(kb.sparql(NAMES) if count is len else kb.graph()) == 2


@pytest.mark.parametrize(("module", "name"), [(questions, "Engine"), (loading, "load_all")])
def test_caches_cleared_under_a_question_are_no_failure(new_kb, monkeypatch, module, name):
    """`forget` clears them, whatever is being asked."""
    kb = new_kb(companies(2))
    proceed = getattr(module, name)

    def overtaken(*arguments, **options):
        monkeypatch.undo()
        clear_caches(kb.store)
        return proceed(*arguments, **options)

    monkeypatch.setattr(module, name, overtaken)
    assert len(kb.query("company(_S)")) == len(kb.sparql(NAMES)) == 2


@pytest.mark.parametrize("pattern", ["CURRENT", "MANIFEST*", "*.sst"])
@pytest.mark.parametrize("added", [0, 1])
def test_a_damaged_rdf_cache_is_made_again(new_kb, pattern, added):
    kb = new_kb(companies(2))
    kb.graph()
    for path in kb.store.folder.glob(f"cache/rdf/*/{pattern}"):
        path.write_bytes(b"?" * 40 + path.read_bytes()[40:])
    for company in companies(2 + added):
        kb.store.save_record(company)
    assert len(kb.sparql(NAMES)) == 2 + added


def test_no_stale_answers_after_a_backup_is_restored_and_written_again(new_kb, tmp_path):
    kb = new_kb(companies(1))
    database = kb.store.folder / "companies.sqlite"
    kb.store.close()
    shutil.copy(database, tmp_path / "backup")
    for name in ("Lost", "Kept"):
        kb.store.close()
        shutil.copy(tmp_path / "backup", database)
        kb.store.save_record(Company(f"{name.lower()}.example", name))
        for rows in (kb.query("company_name(_, Name)"), kb.sparql(NAMES)):
            assert sorted(row["Name"] for row in rows) == ["Firm 0", name]


def test_checking_rebuilds_only_what_is_damaged(new_kb):
    kb = new_kb(companies(2))
    assert check_caches(kb.store) == []
    kb.prepare()
    kb.graph()
    assert check_caches(kb.store) == []
    with closing(sqlite3.connect(kb.store.folder / "cache/prolog/facts.sqlite")) as facts, facts:
        facts.execute("UPDATE shards SET facts = ? WHERE predicate = 'company'", (zlib.compress(b"[]"),))
    for path in kb.store.folder.glob("cache/rdf/*/*.sst"):
        path.write_bytes(b"")
    (cache_path(kb.store, "search") / "index.sqlite").write_text("not a database " * 100)
    assert [fault.split(" (")[0] for fault in check_caches(kb.store)] == [
        "the Prolog cache was damaged",
        "the RDF cache was damaged",
        "the search cache was damaged",
    ]
    assert len(kb.query("company(_)")) == len(kb.sparql(NAMES)) == 2


def test_a_read_only_knowledge_base_keeps_its_caches_elsewhere(new_kb, monkeypatch):
    folder = new_kb(companies(2)).store.folder
    monkeypatch.setattr(os, "access", lambda path, mode: not (mode & os.W_OK))  # Modes do not bind the superuser.
    with closing(Questions(Store(folder))) as kb:
        assert len(kb.query("company(_S), \\+ evidence(_S, site, _, _, _, _, _, _)")) == len(kb.sparql(NAMES)) == 2
        spare = cache_path(kb.store, "rdf")
        assert not (folder / "cache").exists()
        clear_caches(kb.store)
        assert not spare.exists()
