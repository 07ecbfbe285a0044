import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minerador.errors import MineradorError
from minerador.wrapper.finder import find_records
from minerador.wrapper.wrapper import Wrapper

SAVED = Path(__file__).parent / "saved"


@pytest.fixture
def saved(tmp_path):
    """The version 1 wrapper, after a change to its JSON."""

    def load(change, method="default"):
        document = json.loads((SAVED / f"{method}-v1.json").read_text(encoding="utf-8"))
        change(document)
        (tmp_path / "changed.json").write_text(json.dumps(document))
        return Wrapper.load(tmp_path / "changed.json")

    return load


@pytest.mark.parametrize(("method", "price"), [("default", "$30.50"), ("mait", "30.50")])
def test_version_1_files_still_read_pages(method, price, names, card, shop, page):
    """These files stand for the ones that users have saved. Never write them again."""
    wrapper = Wrapper.load(SAVED / f"{method}-v1.json")
    records = find_records([page(shop(map(card, range(10, 14))))], wrapper=wrapper).records
    assert [record.fields["name"] for record in records] == names[10:14]
    assert price in records[0].values


@pytest.mark.parametrize("method", ["default", "mait"])
@settings(derandomize=True, deadline=None, max_examples=30)
@given(extras=st.lists(st.tuples(st.text(max_size=8), st.booleans()), min_size=5, max_size=12))
def test_a_saved_wrapper_reads_what_was_learnt(method, extras, card, shop, page, tmp_path_factory):
    cards = (
        card(number, f"<em>{badge.replace('<', '&lt;')}</em>", "<del>$90</del>" * sale)
        for number, (badge, sale) in enumerate(extras)
    )
    pages = [page(shop(cards))]
    learnt = find_records(pages, method)
    path = tmp_path_factory.mktemp("wrappers") / "shop.json"
    learnt.wrapper.save(path)
    assert Wrapper.load(path) == learnt.wrapper
    assert find_records(pages, wrapper=Wrapper.load(path)) == learnt


def test_one_record_and_a_new_field(names, card, shop, page):
    html = shop([card(9, badge="<aside>Last one</aside>")])
    [record] = find_records([page(html)], wrapper=Wrapper.load(SAVED / "default-v1.json")).records
    assert (record.fields["name"], record.fields["other"]) == (names[9], "Last one")


def test_a_new_box_around_the_list_is_forgiven(card, shop, page):
    html = shop(map(card, range(5))).replace("<main>", '<main><div class="wide">')
    assert len(find_records([page(html)], wrapper=Wrapper.load(SAVED / "default-v1.json")).records) == 5


@pytest.mark.parametrize("method", ["default", "mait"])
def test_a_new_layout_is_reported(method, names, shop, page):
    html = shop(f"<li><dl><dt>{name}<dd>$5</dl></li>" for name in names)
    with pytest.raises(MineradorError, match=r"does not fit https://fernhill\.example/shop/"):
        find_records([page(html)], wrapper=Wrapper.load(SAVED / f"{method}-v1.json"))


def test_columns_can_be_renamed(saved, names, card, shop, page):
    wrapper = saved(lambda document: document["columns"][0].update(name="título"))
    assert find_records([page(shop(map(card, range(3))))], wrapper=wrapper).records[0].fields["título"] == names[0]


@pytest.mark.parametrize(
    ("method", "changes", "message"),
    [
        ("default", {"version": 2}, "version 2.*upgrade"),
        ("default", {"version": "1"}, 'damaged: "version"'),
        ("default", {"format": "other"}, "not a wrapper"),
        ("default", {"method": "guess"}, "damaged: 'guess'"),
        ("default", {"path": None}, 'damaged: "path" is missing'),
        ("default", {"traits": [1]}, 'damaged: "traits"'),
        ("default", {"columns": []}, 'damaged: "columns"'),
        ("default", {"columns": [{"name": "a", "takes": []}]}, 'damaged: .*"takes"'),
        ("default", {"columns": [{"name": "page", "takes": [{}]}]}, 'cannot be called "page"'),
        ("mait", {"parts": [1]}, 'damaged: "parts"'),
    ],
)
def test_bad_files_are_explained(method, changes, message, saved):
    with pytest.raises(MineradorError, match=message):
        saved(lambda document: document.update(changes), method)


@pytest.mark.parametrize("text", ['{"format": "minerador-wr', "[" * 100_000], ids=["cut", "nested"])
def test_broken_json(text, tmp_path):
    (tmp_path / "w.json").write_text(text)
    with pytest.raises(MineradorError, match="not valid JSON"):
        Wrapper.load(tmp_path / "w.json")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_wrapper_saved_again_by_notepad(encoding, tmp_path):
    original = SAVED / "default-v1.json"
    (tmp_path / "w.json").write_text(original.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert Wrapper.load(tmp_path / "w.json") == Wrapper.load(original)
