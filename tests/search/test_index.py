import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minerador.knowledge_base import KnowledgeBase
from minerador.learning.suggesting import suggest_sites
from minerador.record.company import Company, Guess, Product
from minerador.record.extension_files import read_extensions
from minerador.search.index import SearchIndex
from minerador.search.overview import overview
from minerador.search.query import Query
from minerador.search.searching import searching


def test_the_index_s_doubts_give_the_same_suggestions_as_the_records(store, index):
    for site, label, lead in (("a", "legal", 0.5), ("b", "legal", 0.52), ("c", "health", 0.55), ("d", "health", 0.5)):
        guesses = Guess("industry", "food", lead), Guess("industry", label, 1 - lead)
        store.save_record(Company(f"{site}.example", guesses=guesses))
    index.refresh()
    store.save_record(Company("d.example"))
    index.refresh()
    found = suggest_sites(store, "industry", 3, index.doubts("industry"))
    assert [one.site for one in found] == ["a.example", "c.example", "b.example"]
    assert found == suggest_sites(store, "industry", 3)


def test_only_what_changed_is_indexed_again(store, index, found):
    assert index.refresh() == 0
    store.save_record(Company("birch.example", "Birch Kayaks", products=(Product("Paddle"),)))
    store.save_record(Company("elm.example", "Elm Kayaks"))
    store.forget("alder.example")
    assert index.refresh() == 3
    assert (sorted(found("kayak")), found("paddle"), found("155/80R13")) == (["birch", "elm"], ["birch"], [])
    assert (overview(index).companies, overview(index).products) == (5, 2)


@settings(max_examples=15)
@given(st.lists(st.tuples(st.sampled_from("abcd"), st.none() | st.integers(0, 4)), max_size=6))
def test_arrays_that_followed_the_changes_equal_new_ones(store, index, search, changes):
    def seen(through):
        found = search(near="Dayton, OH", through=through)
        return list(found.hits()), found.facets()

    models = [store.company(f"{name}.example") for name in ("alder", "birch", "cedro", "dogwood", "zinnia")]
    for name, model in changes:
        if model is not None:
            store.save_record(replace(models[model], site=f"{name}.example"))
        elif store.find_row(f"{name}.example"):
            store.forget(f"{name}.example")
        index.refresh()
        assert seen(index) == seen(SearchIndex(store))


def test_what_another_process_indexed_is_seen(store, index, found):
    assert found("kayak") == []
    store.save_record(Company("elm.example", "Elm Kayaks"))
    assert SearchIndex(store).refresh() == 1
    assert (index.refresh(), found("kayak")) == (0, ["elm"])


def test_hits_survive_records_that_changed_after_the_search(store, search):
    earlier = search("155/80R13", near="Pasadena, CA")
    store.forget("birch.example")
    store.save_record(Company("alder.example"))
    assert [(hit.company.site, hit.km) for hit in earlier.hits()] == [("alder.example", None)]


def test_a_users_own_synonyms_count(store, index, found, tmp_path):
    (tmp_path / "kinds.csv").write_text("kind,synonyms\ntire,reifen\n")
    store.add_extension(*read_extensions([], [tmp_path / "kinds.csv"])[0])
    index.refresh()
    assert "birch" in found("reifen")
    assert len(list((store.folder / "cache" / "search").glob("*.sqlite"))) == 1


@pytest.mark.parametrize("damage", [lambda file: shutil.rmtree(file.parent), lambda file: file.write_text("x" * 999)])
def test_a_lost_or_damaged_index_is_built_again(store, index, found, damage):
    damage(next((store.folder / "cache" / "search").glob("*.sqlite")))
    assert (index.refresh(), found("battery")) == (5, ["birch"])


def test_a_store_put_back_from_a_copy_and_written_to_again(store, index, found):
    with closing(sqlite3.connect(store.database.path)) as live, closing(sqlite3.connect(":memory:")) as copy:
        live.backup(copy)
        store.save_record(Company("elm.example", "Elm Kayaks"))
        index.refresh()
        copy.backup(live)
    store.save_record(Company("fir.example", "Fir Canoes"))
    index.refresh()
    assert (overview(index).companies, found("kayak"), found("canoe")) == (6, [], ["fir"])


def test_an_empty_knowledge_base(tmp_path):
    with KnowledgeBase(tmp_path / "empty", create=True) as base:
        index = SearchIndex(base.store)
        assert overview(index).companies == 0
        with searching(base, index, Query("tire", near="Dayton, OH", within=9, max_price=5)) as search:
            assert (search.total, search.spots()) == (0, ([], 0))
