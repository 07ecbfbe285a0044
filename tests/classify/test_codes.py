"""NAICS and CNAE codes, on made-up sites."""

from dataclasses import replace

import pytest

from minerador.classify.codes import follow_labels, trade_model
from minerador.classify.schemes import activities_of, code_title
from minerador.classify.tokens import LANGUAGES
from minerador.extract.labels import label_site
from minerador.fields.claim import Reading
from minerador.page.page import Page
from minerador.record.company import Company
from minerador.record.loading import load_ontology

BREWERY = "We brew our own ales and lagers at the brewery, with the best hops and malt for your beer."
DENTIST = "Cuidamos do seu sorriso com implantes, ortodontia e clareamento dental. Agende a consulta com o dentista."


def label(text, **known):
    pages = (Page("http://q.example/", f"<p>{text}".encode()),)
    return label_site(Company("q.example", **known), Reading("q.example", pages, load_ontology()), None)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("We are the shop for powder coating, anodizing and galvanizing of your metal parts.", "332812"),
        (BREWERY, "312120"),
        (DENTIST, "621210"),
        ("Wir sind die Fahrschule für Sie: Führerschein, Fahrstunden und Theorieunterricht.", "611692"),
        ("Nous sommes votre couvreur pour la toiture, les tuiles et la zinguerie.", "238160"),
        ("Somos una floristería con flores, ramos y rosas para tu casa. Añadir al carrito.", "459310"),
        ("Siamo un albergo con camere e suite per il tuo soggiorno, con colazione.", "721110"),
        ("Wij zijn uw verhuisbedrijf voor het verhuizen van de inboedel met een verhuislift.", "484210"),
    ],
)
def test_the_best_code_in_each_language(text, code):
    assert label(text).naics[0] == code


def test_codes_have_evidence_and_confidences_that_add_up_to_less_than_one():
    company = label(BREWERY)
    evidence = [entry for entry in company.evidence if entry.field == "naics"]
    assert tuple(entry.value for entry in evidence) == company.naics
    assert (evidence[0].page, "brewery" in evidence[0].snippet) == ("http://q.example/", True)
    confidences = [guess.confidence for guess in company.guesses if guess.category == "naics"]
    assert confidences == sorted(confidences, reverse=True)
    assert 0.5 < sum(confidences) < 1


def test_cnae_is_for_brazilian_firms_in_any_language():
    assert label(DENTIST, country="BR").cnae[0] == "8630504"
    assert label(BREWERY, country="BR").cnae[0] == "1113502"
    assert label(DENTIST, country="PT").cnae == ()


def test_no_code_for_a_site_that_says_too_little():
    assert label("Welcome to our website. Contact us for more information.").naics == ()


def test_codes_follow_a_corrected_activity():
    company = follow_labels(replace(label(BREWERY), activities=("retailer",)), {"activities"})
    assert company.naics[0] == "445320"
    assert all("retailer" in activities_of("naics", code) for code in company.naics)
    assert tuple(entry.value for entry in company.evidence if entry.field == "naics") == company.naics


def test_codes_follow_a_corrected_industry():
    company = label("Our restaurant has a menu of dishes and desserts by the chef for lunch and dinner, in the hotel.")
    assert company.naics[0].startswith("722")
    assert follow_labels(replace(company, industry="hospitality_travel"), {"industry"}).naics[0] == "721110"


@pytest.mark.parametrize("industry", [None, "../industry", "kombucha"])
def test_no_code_without_a_shipped_industry(industry):
    company = follow_labels(replace(label(BREWERY), industry=industry), {"industry"})
    assert (company.naics, [guess for guess in company.guesses if guess.category == "naics"]) == ((), [])


def test_a_confirmed_industry_and_the_user_s_own_codes_stay():
    company = label(BREWERY)
    assert follow_labels(company, {"industry"}) == company
    lawyers = replace(company, industry="legal")
    assert follow_labels(lawyers, {"industry", "naics"}, company.naics[1:2]).naics == company.naics[1:2]


def test_titles():
    assert code_title("naics", "3328") == "Coating, Engraving, Heat Treating, and Allied Activities"
    assert code_title("cnae", "5611201") == "Restaurantes e similares"
    assert code_title("naics", "000000") is code_title("phones", "1") is None


def test_each_industry_has_trades_in_every_language_and_each_code_a_title():
    for concept in load_ontology().field("industry").concepts:
        model = trade_model(concept.name)
        assert model.vocabularies.languages == tuple((language,) for language in LANGUAGES)
        assert all(code_title(*name.split(":")) for name in model.labels)
