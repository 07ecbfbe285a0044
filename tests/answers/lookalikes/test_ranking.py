import pytest
from answers.made_sites import DENVER, TOLEDO, names, save

from minerador import Company, KnowledgeBase, MineradorError, Product
from minerador.answers.lookalikes import ranking
from minerador.page.site import Status
from minerador.store.outcome import Outcome

SHOP = {"industry": "machinery", "naics": ("332812",), "addresses": (TOLEDO,)}


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    with KnowledgeBase(tmp_path_factory.mktemp("alike"), create=True) as base:
        save(base, "coater", "<h1>Powder coating</h1><p>We blast and coat railings and wheels.", **SHOP)
        save(base, "welder", "<h1>Welding</h1><p>We weld railings and gates.", **SHOP | {"naics": ("332313",)})
        save(base, "rival", "<h1>Powder coatings</h1><p>Wheels blasted and coated.", **SHOP)
        save(base, "pulver", "<p>Pulverbeschichtung", **SHOP | {"addresses": (DENVER,), "country": "DE"})
        save(base, "baker", "<h1>Sourdough bread</h1><p>Croissants daily.", industry="food")
        save(base, "dentist", "<p>Crowns and braces.", industry="health")
        goods = Product("Sourdough loaf"), Product("Butter croissant")
        base.store.save_record(Company("listed.example", "Crumbs", products=goods))
        base.store.save_record(Company("bare.example"))
        base.store.save(Outcome("dead.example", Status.UNREACHABLE, "no such host"))
        yield base


def test_the_most_alike_come_first_with_what_they_share(kb):
    rival, german, welder = rows = kb.similar("https://www.coater.example/")
    assert names(rows) == ["rival", "pulver", "welder"]
    assert 1 > rival["score"] > german["score"] > welder["score"] > 0
    assert set(rival["words"]) == {"coating", "powder", "blast", "wheels"}
    assert (german["words"], set(german["trade"])) == ([], {"machinery", "NAICS 332812"})
    assert (welder["words"], set(welder["trade"])) == (["railings"], {"machinery", "NAICS 332"})


def test_several_examples_count_equally(kb):
    alone = kb.similar("baker.example")[0]["score"]
    together = {row["site"]: row["score"] for row in kb.similar(["baker.example", "coater.example"])}
    assert together.keys() == {"listed.example", "rival.example", "pulver.example", "welder.example"}
    assert together["listed.example"] == pytest.approx(alone / 2, abs=0.001)


def test_a_company_without_pages_is_compared_by_its_record(kb):
    (row,) = kb.similar("listed.example")
    assert (row["site"], set(row["words"])) == ("baker.example", {"sourdough", "croissant"})
    assert kb.similar("bare.example") == []


def test_filters_and_limits(kb):
    assert names(kb.similar("coater.example", near="Denver, CO", within=10, limit=1)) == ["pulver"]
    assert [kb.similar("coater.example", limit=limit).cut for limit in (2, 3, None)] == ["rows", None, None]


def test_the_best_is_among_those_that_are_compared_in_full(kb, monkeypatch):
    monkeypatch.setattr(ranking, "COMPARED", 1)
    assert names(kb.similar("coater.example", limit=1)) == ["rival"]


@pytest.mark.parametrize(
    ("sites", "message"),
    [("coatr.example", "did you mean coater.example"), ("dead.example", "has no record"), ([], "at least one")],
)
def test_a_wrong_example_is_named(kb, sites, message):
    with pytest.raises(MineradorError, match=message):
        kb.similar(sites)


def test_prolog_has_the_same_answers(kb):
    def pairs(goal):
        return [(row["Other"], row["Score"]) for row in kb.query(goal, Site="coater.example")]

    ranked = [(row["site"], row["score"]) for row in kb.similar("coater.example")]
    assert pairs("similar(Site, Other, Score)") == pairs("similar([Site], Other, Score)") == ranked
    assert pairs("Other = 'baker.example', similar(Site, Other, Score)") == [("baker.example", 0)]
    assert pairs("competitor(Site, Other, Score)") == pairs("competitor(Other, Site, Score)") == ranked[::2]
    unranked = {(row["A"], row["B"]) for row in kb.query("competitor(A, B)")}
    assert {(row["A"], row["B"]) for row in kb.query("competitor(A, B, _)")} == unranked


def test_the_command(kb, command):
    assert command.rows("similar", "baker.example", "welder.example", "--kb", kb.path) == kb.similar(
        ["baker.example", "welder.example"]
    )
