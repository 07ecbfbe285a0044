import json
import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import zipcodes

from minerador.places import index
from minerador.places.gazetteer import candidates


def write_towns(path, *names):
    town = {"admin1code": "OH", "countrycode": "US", "latitude": 1, "longitude": 2, "population": 900}
    path.write_text(json.dumps({name: {"geonameid": 1, "name": name, **town} for name in names}))


def towns_in_index(_=None):
    with closing(index.open_index()) as connection:
        return [name for (name,) in connection.execute("SELECT name FROM towns")]


def first_candidate(text):
    return str(candidates(text)[0])


@pytest.fixture
def towns_file(tmp_path, monkeypatch):
    """Small data and an empty cache. Each build leaves a line in `builds`."""
    path = tmp_path / "towns.json"
    write_towns(path, "Alder")

    def no_zip_codes():
        with (tmp_path / "builds").open("a") as log:
            log.write("built\n")
        return []

    monkeypatch.setenv("MINERADOR_CACHE", str(tmp_path / "a cache?"))
    monkeypatch.setattr(index, "geonames_file", lambda name: path)
    monkeypatch.setattr(zipcodes, "list_all", no_zip_codes)
    return path


def test_racing_processes_build_the_index_once(towns_file, tmp_path):
    with multiprocessing.get_context("fork").Pool(4) as pool:
        assert pool.map(towns_in_index, range(8)) == [["Alder"]] * 8
    assert (tmp_path / "builds").read_text() == "built\n"


def test_new_data_gives_a_new_index(towns_file):
    assert towns_in_index() == ["Alder"]
    write_towns(towns_file, "Alder", "Birch")
    assert towns_in_index() == ["Alder", "Birch"]


@pytest.mark.parametrize("size", [0, 100, 5000])
def test_a_cut_index_is_built_again(towns_file, tmp_path, size):
    towns_in_index()
    (path,) = tmp_path.glob("*/*.sqlite")
    whole = path.read_bytes()
    path.write_bytes(whole[:size])
    assert towns_in_index() == ["Alder"]
    assert path.stat().st_size == len(whole)


def test_a_cache_that_cannot_be_written_is_done_without(towns_file, monkeypatch):
    monkeypatch.setenv("MINERADOR_CACHE", str(towns_file / "below a file"))
    assert towns_in_index() == ["Alder"]


def test_threads_and_forks_share_an_open_index():
    texts, expected = ["Dayton OH"] * 20, [first_candidate("Dayton OH")] * 20
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(first_candidate, texts)) == expected
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(first_candidate, texts) == expected
