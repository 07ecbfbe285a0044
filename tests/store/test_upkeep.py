import os
import re
import shutil
import sqlite3
from contextlib import closing
from decimal import Decimal
from pathlib import Path

import pytest

import minerador
from minerador import Company, MineradorError, Product
from minerador.page.site import Status
from minerador.store.outcome import Outcome

RELEASED = Path(__file__).parent / "saved" / "kb-v1"


def sites(base):
    return sorted(row["S"] for row in base.query("company(S)"))


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_no_statement_that_runs_for_each_site_reads_a_whole_table(base, mined):
    mined("a.example")
    base.correct("a.example", "name", "A")
    statements = []
    connection = base.store.database._connection()
    connection.set_trace_callback(statements.append)
    for price in (1, 2):
        mined("a.example", products=(Product("Lamp", price=Decimal(price)),))
    base.store.save(Outcome("b.example", Status.MOVED, company=Company("b.example", aliases=("a.example",))), run=3)
    base.store.save(Outcome("a.example", Status.UNREACHABLE), run=3)
    base.store.set_cells("a.example", [("code", "7")])
    base.store.would_be_alias("c.example", "a.example", 3)
    base.store.is_blocked("a.example")
    connection.set_trace_callback(None)
    steps = {step[3] for statement in set(statements) for step in connection.execute(f"EXPLAIN QUERY PLAN {statement}")}
    assert any("sites_by_landing" in step for step in steps)
    assert [step for step in steps if re.match(r"SCAN (?!extensions)|LIST SUBQUERY|USING ROWID SEARCH", step)] == []


def test_after_a_backup_is_restored_and_written_to_answers_are_not_stale(base, mined, tmp_path):
    mined("a.example")
    with base.store.writing():
        base.backup(tmp_path / "monday.sqlite")
    mined("b.example")
    assert sites(base) == ["a.example", "b.example"]
    base.close()
    shutil.copy(tmp_path / "monday.sqlite", base.path / "companies.sqlite")
    mined("c.example")
    assert sites(base) == ["a.example", "c.example"]


def test_a_backup_overwrites_only_a_backup(base, tmp_path):
    with closing(sqlite3.connect(tmp_path / "notes.db")) as another_programs:
        another_programs.execute("CREATE TABLE notes (text)")
    for path, message in [(tmp_path / "notes.db", "is no backup"), (base.path / "companies.sqlite", "own file")]:
        with pytest.raises(MineradorError, match=message):
            base.backup(path)
    for _ in range(2):
        base.backup(tmp_path / "copy")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["copy", "minerador-kb", "notes.db"]


def test_check_rebuilds_an_index_and_a_record_and_reports_lost_pages(tmp_path):
    shutil.copytree(RELEASED, tmp_path / "kb")
    with minerador.KnowledgeBase(tmp_path / "kb") as base:
        assert base.check() == []
        database = base.store.database
        database.execute(
            "UPDATE records SET xml = substr(xml, 1, 99) WHERE id = ?", base.store.record_id("harbortire.example")
        )
        with pytest.raises(MineradorError, match=r"harbortire\.example is damaged"):
            list(base.companies())
        base.store.archive.remove(base.store.find_row("pneusboavista.example")["archive"])
        base.close()
        with closing(sqlite3.connect(database.path)) as raw:
            raw.executescript(
                "PRAGMA writable_schema = ON;"
                "UPDATE sqlite_master SET sql = replace(sql, '(landing)', '(status)') WHERE name = 'sites_by_landing'"
            )
        assert sorted((fault.part, fault.site, fault.mended) for fault in base.check() if fault.part != "cache") == [
            ("database", None, True),
            ("pages", "pneusboavista.example", False),
            ("record", "harbortire.example", True),
        ]
        assert base.company("harbortire.example").name == "Harbor Tyres"


def test_damage_in_the_middle_of_the_file_is_named_and_never_backed_up(base, mined, tmp_path):
    for number in range(200):
        mined(f"{'long-' * 10}{number}.example")
    base.close()
    file = base.path / "companies.sqlite"
    whole = file.read_bytes()
    file.write_bytes(whole[: len(whole) // 2].ljust(len(whole), b"\xff"))
    for reading in (base.statuses, base.companies, lambda: base.backup(tmp_path / "copy")):
        with pytest.raises(MineradorError, match="is damaged"):
            list(reading())
    assert [(fault.part, fault.mended) for fault in base.check()] == [("database", False)]


@pytest.mark.parametrize("upgraded", [False, True])
def test_a_read_only_knowledge_base_is_read_and_asked_and_left_as_it_is(tmp_path, monkeypatch, upgraded):
    folder = shutil.copytree(RELEASED, tmp_path / "kb #1?")
    if upgraded:
        minerador.KnowledgeBase(folder).close()
    before, access = everything_in(folder), os.access
    # Permissions do not bind root, who may be running the tests.
    monkeypatch.setattr(
        os, "access", lambda path, mode: access(path, mode) and not (mode == os.W_OK and "#1" in str(path))
    )
    monkeypatch.setenv("MINERADOR_CACHE", str(tmp_path / "cache"))
    with minerador.KnowledgeBase(folder) as base:
        assert len(sites(base)) == 3 and list(base.history("harbortire.example"))
        with pytest.raises(MineradorError, match="read-only"):
            base.correct("harbortire.example", "name", "A")
    assert everything_in(folder) == before


def test_a_failed_first_job_leaves_no_knowledge_base(command, tmp_path):
    with pytest.raises(MineradorError, match="no file"):
        minerador.mine("missing.csv", kb=tmp_path / "new" / "kb")
    command("import", "missing.xml", exit_code=1)
    assert list(tmp_path.iterdir()) == []


def test_forget_leaves_no_trace_on_the_disk(base, mined):
    mined("secret.example", products=(Product("Hush lamp", price=Decimal(1)),))
    mined("other.example")
    assert len(sites(base)) == 2
    base.forget("secret.example")
    base.close()
    assert [
        path for path, content in everything_in(base.path).items() if b"Hush" in content or b"secret" in content
    ] == []
    assert sites(base) == ["other.example"]


def test_the_first_format_gains_a_history_and_keeps_its_corrections_and_failures(tmp_path):
    folder = shutil.copytree(RELEASED, tmp_path / "kb")
    reason = "the earlier record is kept; the last try gave: refused by robots (said: no)"
    with closing(sqlite3.connect(folder / "companies.sqlite")) as raw, raw:
        raw.execute("UPDATE sites SET reason = ? WHERE name = 'harbortire.example'", [reason])
    with minerador.KnowledgeBase(folder) as base:
        assert [(site.last_try, site.reason) for site in base.statuses() if site.last_try] == [
            ("refused by robots", reason)
        ]
        history = list(base.history())
        mined = base.store.company("harbortire.example", corrected=False)
        assert {(each.name, each.price, "2026-12-25") for each in mined.products if each.price} == {
            (state.product, state.price, state.seen_at[:10]) for state in history if state.site == mined.site
        }
        base.store.save_record(mined)
        assert list(base.history()) == history
        name, _, product = base.corrections()
        assert product.after == str(base.company(mined.site).products[0]) == "Sport 205/55R16, 55.00 USD"
        base.undo(name.number)
        assert (base.company(mined.site).name, base.company(mined.site).faxes) == (mined.name, ())
