import re

import phonenumbers
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from stdnum.br import cnpj

from minerador.fields.email.value import decode_cloudflare, find_emails, find_spelt_emails
from minerador.fields.email.value import read as clean_email
from minerador.fields.name.domain import likeness
from minerador.fields.name.value import name_key
from minerador.fields.phone.text import PhoneFinder
from minerador.fields.phone.value import read as to_e164
from minerador.fields.social_profile import clean_profile
from minerador.fields.tax_id import read as clean_tax_id

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
COUNTRIES = st.sampled_from(["US", "CA", "GB", "AU", "IN", "BR", "PT", "DE", "FR", "ES", "IT"])
WORDS = st.text("bcfgjkmqvwxz", min_size=3, max_size=10)
PIECES = [*"019 ()+-./@:,|©½ﬁİß\u0301²٣", "555", "0142", "Fax", "Tel", "Ltda", "Inc.", "CNPJ", "VAT", "Harbor", "(at)"]
PIECES += [
    "<br>",
    "<td>",
    "<h1>",
    "<title>",
    "</title>",
    "<a href='tel:",
    "<a href='mailto:",
    "'>",
    "Welcome to",
    "logo",
]


@seeded
@given(COUNTRIES, st.integers(0, 999), st.sampled_from([0, 1, 2]))
def test_a_number_is_read_back_from_each_standard_format(country, ending, style):
    number = phonenumbers.example_number(country)
    number.national_number += ending - number.national_number % 1000
    written, e164 = phonenumbers.format_number(number, style), phonenumbers.format_number(number, 0)
    assert to_e164(written, country) == e164
    assert [found.phone.e164 for found in PhoneFinder(country).find(f"Tel: {written}, daily")] == [e164]


@seeded
@given(st.text("0123456789 ()+-.xAB", max_size=24), COUNTRIES)
def test_e164_is_a_fixed_point(text, country):
    if number := to_e164(text, country):
        assert re.fullmatch(r"\+\d{5,19}", number)
        assert to_e164(number, None) == number


@pytest.mark.parametrize(
    ("text", "country", "number"),
    [
        ("714.892.0000", "US", "+17148920000"),
        ("(714) 111-0000 ext 4", "us", "+17141110000"),
        ("1-800-NEW-TIRES", "US", "+18006398473"),
        ("892-0000", "US", None),
        ("714.892.0000", None, None),
        ("call me", "US", None),
    ],
)
def test_to_e164(text, country, number):
    assert to_e164(text, country) == number


@seeded
@given(WORDS, WORDS, st.integers(0, 255))
def test_an_address_is_read_back_from_each_disguise(box, label, key):
    address = f"{box}@{label}.com"
    assert clean_email(f" MAILTO:{address.upper()}?subject=x") == address
    assert [found.address for found in find_emails(f"Write ({address}).")] == [address]
    assert [found.address for found in find_spelt_emails(f"Write: {box} [at] {label} [dot] com")] == [address]
    assert decode_cloudflare(bytes([key, *(byte ^ key for byte in address.encode())]).hex()) == address


@seeded
@given(st.integers(10**10, 10**12 - 1))
def test_only_the_right_check_digits_make_a_cnpj(base):
    digits = f"{base:012}"
    number = digits + cnpj.calc_check_digits(digits)
    assert clean_tax_id(cnpj.format(number), "BR") == number
    assert clean_tax_id(f"{number[:-1]}{(int(number[-1]) + 1) % 10}", "BR") is None


@seeded
@given(st.sampled_from(["facebook.com/", "twitter.com/", "linkedin.com/company/", "tiktok.com/@"]), WORDS)
def test_a_canonical_profile_stays_as_it_is(start, handle):
    profile = clean_profile(f"http://www.{start}{handle.upper()}/?ref=1")
    assert profile.endswith(handle)
    assert clean_profile(profile) == profile


@seeded
@given(WORDS, WORDS, st.sampled_from([", Inc.", " Ltda", " GmbH & Co. KG", " S.A."]))
def test_case_and_legal_form_do_not_change_a_name(first, second, form):
    name = f"{first} {second}".title()
    assert name_key(name + form) == name_key(name.upper()) == first + second
    assert likeness(name + form, [first + second]) == 1


@settings(seeded, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.none() | COUNTRIES)
def test_any_page_gives_sound_claims(settled, html, country):
    for claim in settled(html, country):
        assert claim.value
        assert 0 < claim.confidence < 1
