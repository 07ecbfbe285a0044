"""The shipped models, on made-up sites."""

import csv
import subprocess
import sys
import zipfile
from dataclasses import replace
from decimal import Decimal

import pytest

from minerador.classify.counts import Vocabularies
from minerador.classify.model_file import RETRAINED, find_model, save_model
from minerador.classify.tokens import LANGUAGES
from minerador.errors import MineradorError
from minerador.extract.labels import label_site
from minerador.fields.claim import Reading
from minerador.page.page import Page
from minerador.record.company import Company, Product
from minerador.record.loading import load_ontology
from minerador.resources import resource

GARAGE = "<title>Quill Motors</title><p>We fix the brakes, clutch and exhaust of your car. Book an appointment."
WERKSTATT = "<p>Wir reparieren die Bremsen, die Kupplung und den Auspuff für Sie in der Autowerkstatt."


def reading(home, **others):
    pages = [Page(f"http://q.example/{name}", body.encode()) for name, body in {"": home, **others}.items()]
    return Reading("q.example", tuple(pages), load_ontology())


def label(home, **others):
    return label_site(Company("q.example"), reading(home, **others), None)


@pytest.mark.parametrize(
    ("body", "industry", "activities"),
    [
        (GARAGE, "automotive", {"services"}),
        ("<p>Our attorneys handle divorce and custody cases for you in the courts.", "legal", {"services"}),
        ("<p>Dresses, skirts and blouses for you in all of the sizes.<p>Add to cart", "apparel", {"retailer"}),
        ("<p>We manufacture centrifugal pumps and valves in our factory.", "machinery", {"manufacturer"}),
        ("<p>Somos uma distribuidora de bebidas e alimentos no atacado para o seu mercado.", "food", {"wholesaler"}),
        ("<p>Cuidamos do seu sorriso com implantes e clareamento dental. Agende a consulta.", "health", {"services"}),
        ("<p>Wir sind für Sie da: Dachsanierung, Ziegeldach und Dachrinnenreinigung.", "construction", {"services"}),
        ("<p>Wir sind der Getränkegroßhandel für Wein, Bier und Spirituosen.", "food", {"wholesaler"}),
        ("<p>Nous fabriquons des pompes et des vannes dans notre usine.", "machinery", {"manufacturer"}),
        ("<p>Somos un taller y reparamos los frenos, el motor y el embrague de su coche.", "automotive", {"services"}),
        ("<p>Abiti, gonne e camicie per la donna di tutte le taglie.<p>Aggiungi al carrello", "apparel", {"retailer"}),
        ("<p>Onze advocaten helpen u met een echtscheiding, ontslag of alimentatie.", "legal", {"services"}),
        (
            "<p>We brew our own ales and lagers at the brewery. Shop online for cans of beer.<p>Add to basket",
            "food",
            {"manufacturer", "retailer"},
        ),
    ],
)
def test_plain_cases(body, industry, activities):
    company = label(body)
    assert (company.industry, set(company.activities)) == (industry, activities)


def test_evidence_and_guesses():
    company = label(GARAGE)
    (evidence,) = (entry for entry in company.evidence if entry.field == "industry")
    assert (evidence.value, evidence.method, evidence.page) == ("automotive", "classifier", "http://q.example/")
    assert "brakes" in evidence.snippet
    confidences = [guess.confidence for guess in company.guesses if guess.category == "industry"]
    assert confidences == sorted(confidences, reverse=True)
    assert (len(confidences), confidences[0]) == (3, evidence.confidence)


def test_labelling_again_changes_nothing_and_old_labels_go():
    company = label(GARAGE)
    assert label_site(company, reading(GARAGE), None) == company
    assert label_site(company, reading("<p>Coming soon"), None) == Company("q.example")


@pytest.mark.parametrize(
    "body",
    [
        "",
        "<title>Home</title><p>Welcome to our website. Contact us for more information about our team.",
        "<p>Naprawiamy hamulce, sprzęgła oraz silniki wszystkich marek samochodów. Auto diesel turbo serwis części.",
    ],
)
def test_no_label_for_too_little_or_another_language(body):
    assert label(body) == Company("q.example")


def test_a_translation_serves_when_the_main_language_is_unknown():
    assert label("<p>Мы ремонтируем тормоза.", en=GARAGE).industry == "automotive"


def test_small_print_and_repeated_lines_do_not_outvote_the_trade():
    law = "<p>The court and our attorneys, lawyers and solicitors apply the law of litigation. "
    assert label(GARAGE, privacy=law + "Legal counsel. " * 50).industry == "automotive"
    assert label(GARAGE + "<p>Ask our lawyer" * 50).industry == "automotive"


def test_a_schema_org_type_speaks():
    vague = "<p>We are a family practice in the town, with gentle care and cleaning for all your rooms."
    guess = label(vague + '<script type="application/ld+json">{"@type": "Dentist"}</script>').guesses[0]
    assert (guess.label, guess.words.split(", ")[0]) == ("health", "schema:dentist")


def test_a_cart_icon_or_prices_speak_for_a_shop():
    def retailer(company):
        return next(guess for guess in company.guesses if guess.label == "retailer")

    page = "<p>Dresses, skirts and blouses for you in all of the sizes."
    priced = Company("q.example", products=tuple(Product(name, price=Decimal(9)) for name in "abc"))
    for company in (label(page + '<a href="/cart"><img src="c.png"></a>'), label_site(priced, reading(page), None)):
        assert retailer(company).confidence > retailer(label(page)).confidence


def test_a_longer_cue_uses_up_its_words():
    page = "<p>Dresses, skirts and blouses for you in all of the sizes. "
    assert "wholesaler" in label(page + "Wholesale. Low prices.").activities
    assert "wholesaler" not in label(page + "Low wholesale prices.").activities


def test_mining_imports_no_training_library():
    code = "import sys, minerador.extract.labels; print(*{'sklearn', 'scipy', 'nltk'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""


@pytest.mark.parametrize("name", ["industry", "activities"])
def test_shipped_models_have_the_ontology_s_labels(name):
    assert find_model(name).labels == tuple(concept.name for concept in load_ontology().field(name).concepts)


@pytest.mark.parametrize("scheme", ["naics", "cnae"])
def test_each_industry_has_codes_and_no_code_has_two_industries(scheme):
    codes = [getattr(concept, scheme) for concept in load_ontology().field("industry").concepts]
    assert all(codes)
    assert len(set().union(*codes)) == sum(map(len, codes))


@pytest.mark.parametrize("language", LANGUAGES)
def test_texts_cover_every_industry_and_activity(language):
    folder, activities = resource("training_data", "texts", language), set()
    for concept in load_ontology().field("industry").concepts:
        with (folder / f"{concept.name}.tsv").open(encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                activities.update(row["activities"].split(","))
    assert activities == {concept.name for concept in load_ontology().field("activities").concepts}


def test_only_the_language_of_the_site_is_read_from_the_model(tmp_path):
    shipped = resource("training_data", "models", "industry.model")
    with zipfile.ZipFile(shipped) as whole, zipfile.ZipFile(tmp_path / "industry.model", "w") as part:
        for name in whole.namelist():
            if name == "model.json" or name.startswith(f"{LANGUAGES.index('de')}/"):
                part.writestr(name, whole.read(name))
    assert label_site(Company("q.example"), reading(WERKSTATT), tmp_path).industry == "automotive"
    with pytest.raises(MineradorError, match="damaged"):
        label_site(Company("q.example"), reading(GARAGE), tmp_path)


def test_a_model_retrained_before_a_language_was_shipped_leaves_it_to_the_shipped_model(tmp_path):
    shipped = find_model("industry")
    english = replace(shipped, vocabularies=Vocabularies.of(shipped.vocabularies.read(0)))
    for provenance, industry in (({RETRAINED: True}, "automotive"), ({}, None)):
        save_model(replace(english, provenance=provenance), tmp_path / "industry.model")
        assert label_site(Company("q.example"), reading(WERKSTATT), tmp_path).industry == industry
