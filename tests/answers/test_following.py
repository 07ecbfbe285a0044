import logging
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from answers.made_sites import names, save

from minerador import KnowledgeBase, MineradorError
from minerador.answers import following
from minerador.answers.pages import index


@pytest.fixture
def kb(empty):
    for name, words in (("a", "brass hinges"), ("b", "brass valves"), ("c", "steel valves")):
        save(empty, name, f"<p>{words}")
    return empty


@pytest.fixture
def parsed(monkeypatch):
    """The home page of each site that the index has read."""
    urls, texts_of = [], index.texts_of
    monkeypatch.setattr(index, "texts_of", lambda pages, at: urls.extend(p.url for p in pages) or texts_of(pages, at))
    return urls


def answers(kb):
    return kb.search("brass"), kb.search("valves"), kb.similar("b.example")


def test_only_new_pages_are_read_and_the_result_is_that_of_a_rebuild(kb, parsed):
    kb.index_pages()
    parsed.clear()
    save(kb, "d", "<p>brass taps")
    save(kb, "c", "<p>brass valves and taps")  # The record stays the same.
    kb.correct("b.example", "name", "Bee")
    kb.store.forget("a.example")
    updated = answers(kb)
    assert parsed == ["http://c.example/", "http://d.example/"]
    assert {row["company"] for row in updated[0]} == {"Bee", "C", "D"} and not kb.search("steel")
    assert kb.check() == []
    shutil.rmtree(kb.path / "cache")
    assert answers(kb) == updated


def test_a_restored_backup_is_never_answered_from_later_pages(kb, tmp_path):
    kb.backup(tmp_path / "backup.sqlite")
    save(kb, "d", "<p>brass taps")
    assert names(kb.search("taps")) == ["d"]
    kb.close()
    shutil.copy(tmp_path / "backup.sqlite", kb.store.database.path)
    save(kb, "elm", "<p>copper pipes")  # It gets the id and the revision that the lost site had.
    assert (names(kb.search("taps")), names(kb.search("copper"))) == ([], ["elm"])
    assert names(kb.find("elm")) == ["elm"]


def test_a_stopped_build_goes_on_and_tells_its_progress(kb, parsed, monkeypatch, caplog):
    def stop(done, total):
        if (done, total) == (1, 3):
            raise KeyboardInterrupt

    monkeypatch.setattr(following, "_COMMIT_SECONDS", -1)
    with pytest.raises(KeyboardInterrupt):
        kb.index_pages(stop)
    with caplog.at_level(logging.INFO):
        assert names(kb.search("valves")) == ["b", "c"]
    assert len(parsed) == 3 and "1/2 sites" in caplog.text


@pytest.mark.parametrize("kept", [0, 1, 4], ids=lambda pages: f"{pages} pages kept")
@pytest.mark.parametrize("cache", ["pages", "catalogue"])
def test_a_damaged_file_is_built_again(kb, cache, kept):
    def damage():
        path = kb.path / "cache" / cache / f"{cache}.sqlite"
        content = path.read_bytes()
        path.write_bytes(content[: 4096 * kept].ljust(len(content), b"\xa5"))

    before = answers(kb), kb.find("b")
    damage()
    assert [(fault.part, fault.mended) for fault in kb.check()] == [("cache", True)]
    assert kb.check() == []
    damage()
    if (cache, kept) == ("catalogue", 4):  # It opens, and fails in the middle of the question.
        with pytest.raises(MineradorError, match="ask again"):
            kb.find("b")
    assert (answers(kb), kb.find("b")) == before


@pytest.mark.parametrize("reading", [False, True], ids=["alone", "while another reads"])
def test_forget_leaves_no_word_on_the_disk(kb, parsed, reading):
    def held():
        content = b"".join(path.read_bytes() for path in kb.path.glob("cache/pages/*"))
        return [word for word in (b"hing", b"zircon", b"a.example") if word in content]

    kb.index_pages()
    save(kb, "a", "<p>brass zirconia")
    kb.index_pages()
    assert held() == [b"hing", b"zircon", b"a.example"]
    parsed.clear()
    if reading:
        index.PAGES.read(
            kb.store, lambda file: (file.execute("SELECT * FROM state").fetchall(), kb.forget("a.example"))
        )
    else:
        kb.forget("a.example")
    assert held() == []
    assert names(kb.search("brass")) == ["b"]
    assert len(parsed) == (2 if reading else 0)


def test_a_read_only_knowledge_base_can_be_searched(kb, monkeypatch, tmp_path):
    kb.close()
    monkeypatch.setenv("MINERADOR_CACHE", str(tmp_path / "own"))
    monkeypatch.setattr(os, "access", lambda path, mode: not (mode & os.W_OK))  # Modes do not bind the superuser.
    with KnowledgeBase(kb.path) as reader:
        assert names(reader.search("steel")) == ["c"]
    assert not (kb.path / "cache").exists()


def test_askers_share_the_first_build(kb, parsed, monkeypatch):
    monkeypatch.setattr(following, "_COMMIT_SECONDS", -1)
    for number in range(30):
        save(kb, f"more{number}", "<p>brass")
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda _: len(kb.search("brass")), range(6))) == [32] * 6
    assert len(parsed) == 33
