from decimal import Decimal

import pytest

from minerador import MineradorError
from minerador.demo import mine_examples

SITE = "harbortire.example"


def test_corrections_outlive_refresh_and_reextract_and_say_whose_they_are(example_kb, command):
    command("correct", f"https://www.{SITE}/", "name", "Harbor Tyres")
    command("correct", SITE, "phone", "714 555 0100", "--replace", "(714) 555-0142")
    command("correct", SITE, "faxes", "--remove")
    command("correct", SITE, "industry", "Transporte")
    mine_examples(example_kb)
    example_kb.reextract()
    company = example_kb.company(SITE)
    assert (company.name, company.industry) == ("Harbor Tyres", "transport")
    assert (company.phones, company.faxes) == (("+17145550100",), ())
    methods = [(entry.field, entry.method) for entry in company.evidence if entry.field in ("name", "phones", "faxes")]
    assert methods == [("name", "user"), ("phones", "user")]
    assert [row["P"] for row in example_kb.query("phone(Site, P)", Site=SITE)] == ["+17145550100"]


def test_undo_brings_back_what_was_mined(example_kb):
    mined = example_kb.company(SITE)
    assert example_kb.correct(SITE, "name", "Wrong") != mined
    assert example_kb.undo_corrections(SITE, "name") == mined


def test_a_price_and_an_address_are_corrected_as_one_line(example_kb):
    product = example_kb.correct(SITE, "products", "Touring 155/80R13, 21.50").products[0]
    assert (product.price, product.currency, product.kind) == (Decimal("21.50"), "USD", "tire")
    company = example_kb.correct(SITE, "addresses", "9 Pier St, Dayton, OH 45419", replacing="410 Dock Ave")
    assert [(address.street, address.city) for address in company.addresses] == [("9 Pier St", "Dayton")]
    assert example_kb.correct(SITE, "addresses", '{"city": "Toledo"}').addresses[0].city == "Toledo"


@pytest.mark.parametrize(
    ("site", "field", "value", "message"),
    [
        ("harbortyre.example", "name", "A", "did you mean harbortire.example"),
        (SITE, "phoness", "1", "did you mean phones"),
        (SITE, "phones", "12", "not a phone number"),
        (SITE, "industry", "tyres", "not one of agriculture"),
        (SITE, "site", "b.example", "cannot be corrected"),
        (SITE, "addresses", '{"town": "A"}', "no part 'town'"),
    ],
)
def test_a_bad_correction_is_refused(example_kb, site, field, value, message):
    with pytest.raises(MineradorError, match=message):
        example_kb.correct(site, field, value)


def test_removing_what_is_not_there_lists_what_is(example_kb):
    with pytest.raises(MineradorError, match=f"it has: sales@{SITE}"):
        example_kb.remove(SITE, "emails", f"other@{SITE}")


def test_forget_removes_the_record_the_facts_and_the_pages(example_kb, command):
    assert list(example_kb.query("company(S)", S=SITE))
    command("forget", SITE)
    assert SITE not in [status.site for status in example_kb.statuses()]
    assert not list(example_kb.query("company(S)", S=SITE))
    assert len(list(example_kb.path.glob("pages/*/*.warc.gz"))) == 7
