import subprocess

import pytest
from answers.made_sites import DENVER, TOLEDO, names, save
from hypothesis import given, settings
from hypothesis import strategies as st
from made_pdfs import make_pdf

from minerador import Company, KnowledgeBase, MineradorError
from minerador.answers.pages.stems import stems_in, words_in

MENU = "<ul><li><a href='/coating'>Powder coating</a><li><a href='/blasting'>Blasting</a></ul>"
FOOTER = "<footer>Certified to ISO 13485 in Toledo</footer>"
FILLER = "<p>" + "We answer all of our calls on the same day. " * 12
COATER = {
    "": f"{MENU}<p>A finishing shop for the medical trade.{FOOTER}",
    "coating": f"{MENU}<h1>Powder coating</h1>{FILLER}<p>Our ovens cure coated titanium frames.{FILLER}{FOOTER}",
    "blasting": f"{MENU}<h1>Blasting</h1><p>Glass beads, size 155/80R13.<script>secret()</script>{FOOTER}",
    "list.pdf": make_pdf(
        [(50, 30, "Confidential rates"), (50, 90, "Masking by the hour")],
        [(50, 30, "Confidential rates"), (50, 90, "Passivation of steel")],
    ),
}


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    with KnowledgeBase(tmp_path_factory.mktemp("pages"), create=True) as base:
        save(base, "baker", f"<p>Baking powder and sugar.{FILLER}<p>Wear a coat.", addresses=(TOLEDO,), industry="food")
        save(base, "coater", COATER, addresses=(TOLEDO,), industry="machinery", founded=1987)
        save(base, "lathe", "<p>Tested to ISO13485. Cars are NOT parked NEAR the door.", addresses=(DENVER,))
        for number in range(6):
            save(base, f"other{number}", FILLER)
        yield base


def pages(kb, words, **options):
    return [row["page"].removeprefix("http://").replace(".example", "") for row in kb.search(words, **options)]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("powder coats", ["coater/coating", "coater/", "baker/"]),
        ('"powder coatings"', ["coater/coating", "coater/"]),
        ("“Powder coating” titanium", ["coater/coating"]),
        ('"coating powder"', []),
        ("155/80r13", ["coater/blasting"]),
        ("80/155", []),
        ("secret", []),
        ("career", []),
        ('"glass beads', ["coater/blasting"]),
    ],
)
def test_pages_with_all_the_words_come_best_first(kb, words, expected):
    assert pages(kb, words) == expected


def test_a_footer_counts_once_and_still_qualifies_other_pages(kb):
    assert sorted(pages(kb, '"ISO 13485"')) == ["coater/", "lathe/"]
    assert pages(kb, "titanium toledo") == ["coater/coating"]
    assert pages(kb, "titanium blasting") == []


def test_a_pdf_is_searched_page_by_page(kb):
    (row,) = kb.search("passivated")
    assert (row["page"], row["pdf_page"]) == ("http://coater.example/list.pdf#page=2", 2)
    assert pages(kb, "confidential") == ["coater/list.pdf#page=1"]


def test_the_snippet_shows_the_words_together(kb):
    (row,) = kb.search("coating titanium")
    assert row["words"] == ["coated", "titanium"]
    assert row["snippet"].startswith("… ") and "Our ovens cure coated titanium frames." in row["snippet"]
    assert len(row["snippet"]) < 200


@pytest.mark.parametrize(
    ("country", "written", "typed"),
    [
        ("GB", "Anodised railings", "anodising railing"),
        ("BR", "Manutenções de caminhões", "manutencao caminhão"),
        ("DE", "Beschichtungen für Türen und Straßen", "beschichtung tur strasse"),
        ("FR", "Chevaux et œufs réparés", "cheval oeuf reparer"),
        ("ES", "Reparaciones de camiones", "reparación camion"),
        ("IT", "Verniciature industriali", "verniciatura industriale"),
        ("NL", "Fietsen en banden", "fiets band"),
        ("JP", "粉体塗装の工場", "塗装"),
    ],
)
def test_inflections_and_accents_do_not_count(empty, country, written, typed):
    save(empty, "firm", f"<meta charset=utf-8><p>{written}", country=country)
    assert [row["snippet"] for row in empty.search(typed)] == [written]


def test_stems_stay_as_they_are_until_the_format_version_is_raised():
    assert stems_in("Coatings™ ISO13485 1½", "en") == ["coat", "iso", "13485", "11", "2"]
    assert stems_in("construções papéis", "pt") == ["construca", "papel"]


@pytest.mark.parametrize("words", ["cars NOT parked", "NEAR(cars door)", "cars* -parked ^door", "{cars}: door'; --"])
def test_operators_are_plain_words(kb, words):
    assert pages(kb, words) == ["lathe/"]


@settings(max_examples=60)
@given(st.text('"“*:()^-+ \0\ud800aAOR1é塗') | st.text(max_size=40))
def test_no_text_is_syntax(kb, words):
    if 0 < len(words_in(words)) <= 50:
        assert all(row["snippet"] for row in kb.search(words))
    else:
        with pytest.raises(MineradorError, match="from 1 to 50 words"):
            kb.search(words)


def test_filters_apply_before_the_limit(kb):
    assert pages(kb, "powder", industry="food", limit=1) == ["baker/"]
    (row,) = kb.search("ISO 13485", near="Toledo, OH", within=80)
    assert (row["site"], row["company"], row["km"]) == ("coater.example", "Coater", 0)
    old = kb.search("powder", founded_before=2000, by_company=True)
    assert (names(old), old.warnings) == (["coater"], ["left out for stating no founding year: baker.example"])
    assert [kb.search("powder", limit=limit).cut for limit in (2, 3, None)] == ["rows", None, None]


@pytest.mark.parametrize("sandbox", [False, True])
def test_prolog_has_the_same_answers(kb, sandbox):
    goal = """search(Site, '"ISO 13485"'), near(Site, 'Toledo, OH', Km), Km =< 80"""
    assert names(kb.query(goal, sandbox=sandbox), "Site") == ["coater"]
    assert [tuple(row.values()) for row in kb.query("search(Site, 'powder coats', Page, Text)", sandbox=sandbox)] == [
        (row["site"], row["page"], row["snippet"]) for row in kb.search("powder coats")
    ]


def test_a_users_own_search_keeps_its_meaning(kb, file):
    assert kb.query("search(X, powder)", consult=file("own.pl", "search(mine, _).")) == [{"X": "mine"}]


def test_an_exported_file_says_that_it_has_no_pages(kb, tmp_path):
    kb.export(tmp_path / "kb.pl", "prolog")
    done = subprocess.run(["swipl", "-g", "search(_, a)", "-t", "halt", tmp_path / "kb.pl"], capture_output=True)
    assert b"an exported file has no pages" in done.stderr


def test_snippets_hide_contacts_where_the_records_do(empty):
    contacts = "ana.reis@mill.example, ana [at] mill [dot] example or (419) 555-0142"
    save(empty, "mill", f"<p>For ISO 13485:2016 work ask Ana: {contacts}")
    assert contacts in empty.search("ana")[0]["snippet"]
    empty.store.set_personal(False)
    hidden = "For ISO 13485:2016 work ask Ana: [hidden], [hidden] or [hidden]"
    assert [empty.search(words)[0]["snippet"] for words in ("ana", "0142")] == [hidden] * 2
    assert empty.query("search(_, ana, _, Text)") == [{"Text": hidden}]


def test_one_large_site_does_not_crowd_out_the_other_companies(empty):
    save(empty, "large", {f"{number}": f"<h1>Brass {number}</h1>" for number in range(100)})
    save(empty, "small", f"<p>Brass{FILLER}")
    assert names(empty.search("brass", by_company=True, limit=2)) == ["large", "small"]


def test_the_command(empty, command):
    save(empty, "coater", COATER)
    empty.store.save_record(Company("imported.example", "Titanium Ltd"))
    assert [row["page"] for row in command.rows("search", "titanium", "oven")] == ["http://coater.example/coating"]
    done = command("search", "plutonium")
    assert not done.stdout and "for want of stored pages: 1;" in done.stderr
    assert "--near" in command("search", "oven", "--within", "5", exit_code=2).stderr
