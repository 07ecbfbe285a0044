import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from minerador.knowledge.prolog import shards
from minerador.knowledge.questions import Questions
from minerador.record.company import Company
from minerador.store.store import Store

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


def test_a_folder_may_have_any_name(new_kb):
    assert new_kb(companies(1), "O'Brien's $HOME são [1]").query("company(S)") == [{"S": "s0.example"}]
