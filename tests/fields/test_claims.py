import pytest

from minerador.fields.claim import Claim, one_per_value
from minerador.fields.reasons import reasons
from minerador.fields.weights import Signs, weights
from minerador.page.page import Page
from minerador.record.loading import load_ontology
from minerador.resources import resource

HOME, CONTACT = (Page(f"http://harbortire.example/{path}", b"<p>x") for path in ("", "contact"))


def claim(value, page=HOME, **noticed):
    return Claim("certificates", value, page, "", "pattern", Signs("custom", **noticed))


def test_claims_of_one_value_merge_with_the_signs_of_them_all():
    kept = one_per_value([claim("ISO 14001"), claim("ISO 9001", near_cue=True), claim("ISO 9001", in_markup=True)])
    assert [(each.value, set(each.signs.names())) for each in kept] == [
        ("ISO 9001", {"near_cue", "in_markup"}),
        ("ISO 14001", set()),
    ]


def test_another_page_raises_the_confidence_and_a_repeat_does_not():
    once, repeated, twice = (
        one_per_value([claim("A"), *more])[0] for more in ([], [claim("A")], [claim("A", CONTACT)])
    )
    assert once.confidence == repeated.confidence < twice.confidence


def test_a_value_is_refused_only_if_every_place_refuses_it():
    refused = claim("A", near_cue=True).refused("it is someone else's")
    assert one_per_value([refused, claim("A", CONTACT)])[0].refusal is None
    assert one_per_value([refused, refused])[0].refusal == "it is someone else's"


def test_a_sign_without_a_weight_is_an_error():
    with pytest.raises(KeyError):
        claim("A", near_queue=True).evidence()


def test_the_evidence_lists_the_signs_and_they_read_as_a_sentence():
    evidence = Claim("tax_ids", "1", HOME, "", "text", Signs("tax_id", on_several_pages=True)).evidence()
    assert evidence.signs == "on_several_pages"
    assert reasons(load_ontology().field("tax_ids"), evidence) == "It stands on several pages."


def test_every_sign_has_plain_words():
    for path in resource("ontology", "weights").glob("*.toml"):
        assert all(meaning[0].islower() for meaning in weights(path.stem).meanings.values()), path
