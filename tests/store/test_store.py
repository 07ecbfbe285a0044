import sqlite3
from contextlib import closing
from itertools import permutations

import pytest

from minerador import Company, MineradorError
from minerador.page.page import Page
from minerador.page.site import Status
from minerador.store.archive import pack, unpack
from minerador.store.correcting import correct
from minerador.store.outcome import Outcome
from minerador.store.store import Store


def landed(site, on=None):
    return Outcome(site, Status.MOVED if on else Status.OK, company=Company(site, aliases=(on,) if on else ()))


@pytest.mark.parametrize("order", list(permutations([landed("a", "z"), landed("b", "z"), landed("z")])))
def test_inputs_that_land_on_one_site_are_one_company_in_any_order(tmp_path, order):
    store = Store(tmp_path, create=True)
    for outcome in order:
        store.save(outcome, run=1, cells=[("code", outcome.site)])
    (company,) = store.companies()
    assert (company.site, company.aliases) == ("z", ("a", "b"))
    assert [cell.value for cell in company.columns] == ["z", "a", "b"]
    assert [status.status for status in store.statuses()] == ["moved", "moved", "ok"]
    assert store.company("b") == company


def test_a_later_run_never_changes_a_key(tmp_path):
    store = Store(tmp_path, create=True)
    store.save(landed("old"), run=1)
    store.save(landed("old", "new"), run=2)
    store.save(landed("new"), run=2)
    assert [(company.site, company.aliases) for company in store.companies()] == [("old", ("new",))]


def test_only_real_changes_count_as_revisions(tmp_path):
    store = Store(tmp_path, create=True)
    store.save(landed("a"), run=1)
    store.save(landed("b"), run=1)
    before = store.revision()
    store.save(landed("a"), run=2)
    store.forget("b")
    assert store.changed_ids(before) == [2]


def test_pages_come_back_from_the_archive_as_they_went_in():
    page = Page("http://a.example/é?x=1", b"\xff<p>\r\n\r\n", "text/html", "2026-12-01T09:30:00Z", '"v1"', "Tue")
    pages = (page, Page("http://a.example/empty", b""))
    assert [read.__reduce__() for read in unpack(pack(pages))] == [sent.__reduce__() for sent in pages]


def test_a_newer_format_is_refused(tmp_path):
    Store(tmp_path, create=True).database.execute("PRAGMA user_version = 99")
    with pytest.raises(MineradorError, match=r"has format 99.*upgrade"):
        Store(tmp_path)


def test_another_programs_file_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "companies.sqlite")) as other:
        other.execute("CREATE TABLE theirs (x)")
    with pytest.raises(MineradorError, match="not a Minerador knowledge base"):
        Store(tmp_path, create=True)
    (tmp_path / "companies.sqlite").write_text("plain text, and long enough to be no header" * 9)
    with pytest.raises(MineradorError, match="not a database"):
        Store(tmp_path, create=True)


def test_an_emptied_file_does_not_pass_for_an_empty_knowledge_base(tmp_path):
    (tmp_path / "companies.sqlite").touch()
    with pytest.raises(MineradorError, match="is empty"):
        Store(tmp_path)


def test_a_missing_knowledge_base_is_not_made_by_reading(command, tmp_path):
    assert "there is no knowledge base" in command("status", exit_code=1).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_site_that_fails_twice_is_one_change_and_none_if_the_second_try_works(tmp_path):
    store = Store(tmp_path, create=True)
    store.save(landed("a"), run=1)
    for _ in range(2):
        store.save(Outcome("a", Status.UNREACHABLE, temporary=True), run=2)
    assert [(change.before, change.after) for change in store.changes()] == [("ok", "unreachable")]
    store.save(landed("a"), run=2)
    assert not list(store.changes())


def test_an_alias_outlives_a_failure_and_ends_when_the_site_stands_alone(tmp_path):
    store = Store(tmp_path, create=True)
    store.save(landed("z"), run=1)
    store.save(landed("a", "z"), run=1, cells=[("code", "7")])
    store.save(Outcome("a", Status.UNREACHABLE), run=2)
    assert store.company("a").site == "z"
    store.save(landed("a"), run=3)
    assert [(each.site, each.aliases, len(each.columns)) for each in store.companies()] == [("a", (), 1), ("z", (), 0)]


def test_an_imported_record_ends_an_alias(tmp_path):
    store = Store(tmp_path, create=True)
    store.save(landed("z"), run=1)
    store.save(landed("a", "z"), run=1)
    store.save_record(Company("a"))
    assert [company.aliases for company in store.companies()] == [(), ()]


def test_a_company_that_takes_over_another_keeps_its_own_corrections_and_the_change_is_listed(tmp_path):
    store = Store(tmp_path, create=True)
    for site in "za":
        store.save(landed(site), run=1)
        correct(store, site, "name", add=f"Firm {site}")
    store.save(landed("a", "z"), run=2)
    assert store.company("z").name == "Firm z"
    assert [(change.field, change.before, change.after) for change in store.changes()] == [("site", "a", "z")]


def test_a_second_list_replaces_only_the_columns_that_it_has(tmp_path):
    store = Store(tmp_path, create=True)
    store.save(landed("a"), run=1, cells=[("code", "7"), ("owner", "Ana")])
    store.set_cells("a", [("stand", "B2"), ("code", "8")])
    store.save(landed("a"), run=2, cells=[("stand", "B3")])
    cells = [(cell.name, cell.value) for cell in store.company("a").columns]
    assert cells == [("code", "8"), ("owner", "Ana"), ("stand", "B3")]


def test_a_damaged_archive_gives_no_page():
    whole = pack([Page("http://a.example/", str(list(range(5000))).encode(), etag='"v1"')])
    assert unpack(whole[:-500]) == unpack(bytes(len(whole))) == ()
