from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minerador.money.amounts import currency_of, find_prices, parse_amount

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)


def read(text, country=None):
    return " ".join(f"{price.amount}:{price.role}" for price in find_prices(text, country))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 pairs from $349", "349:from"),
        ("Size 2 $349", "349:current"),
        ("Size 12 € 30", "30:current"),
        ("10x de R$ 19,90", "19.90:instalment"),
        ("or 4 interest-free payments of $12.25", "12.25:instalment"),
        ("Was $30, now $20", "30:old 20:current"),
        ("De R$ 1.299,00 por R$ 999", "1299.00:old 999:current"),
        ("CHF 1’299.00", "1299.00:current"),
        ("2 149€95", "2149.95:current"),
        ("12,50 € 14,00 €", "12.50:current 14.00:current"),
        ("Rs. 1,29,999", "129999:current"),
        ("$.99", "0.99:current"),
        ("€ 20,-", "20:current"),
        ("$10 - $20", "10:from 20:other"),
        ("$10-20", "10:from"),
        ("$4.99/lb", "4.99:unit"),
        ("$9/month", "9:current"),
        ("free shipping over $50", "50:other"),
        ("Save $5", "5:other"),
        ("$5 off", "5:other"),
        ("$2.5 million", "2.5:other"),
        ("Gift box +$3", "3:other"),
        ("Total Care $30", "30:current"),
        ("Call 555 0100 on 12.05.2020, $1.2.3", ""),
    ],
)
def test_amounts_and_roles(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "country", "amount"),
    [
        ("3.350", "BR", "3350"),
        ("3.350", "US", "3.350"),
        ("1,299", "US", "1299"),
        ("1,299", "BR", "1.299"),
        ("19.00", "BR", "19.00"),
        ("19,00", "US", "19.00"),
        ("R$ 3.350", None, "3350"),
        ("$24.990", "CL", "24990"),
        ("was $30 now $20", None, "20"),
    ],
)
def test_the_country_settles_the_marks(text, country, amount):
    assert str(parse_amount(text, country)) == amount


@pytest.mark.parametrize("text", ["", "free", "3 or 4", "1.2.3", "9" * 40, "NaN", "-5", "1e9"])
def test_what_is_no_amount(text):
    assert parse_amount(text) is None


@pytest.mark.parametrize(
    ("text", "country", "currency"),
    [
        ("$5", None, "USD"),
        ("$5", "AU", "AUD"),
        ("$5", "GB", "USD"),
        ("US$ 5", "AU", "USD"),
        ("US $5", "AU", "USD"),
        ("$5 CAD", "US", "CAD"),
        ("NZD $5", None, "NZD"),
        ("ALL $5", None, "USD"),
        ("50 kr", "NO", "NOK"),
        ("R 50", "ZA", "ZAR"),
    ],
)
def test_the_currency(text, country, currency):
    assert [price.currency for price in find_prices(text, country)] == [currency]


def test_a_countrys_currency():
    assert [currency_of(country) for country in ("BR", "pt", "ZZ", None)] == ["BRL", "EUR", None, None]


STYLES = [("${}", ",", "."), ("R$ {}", ".", ","), ("{} €", " ", ","), ("CHF {}", "’", "."), ("{} USD", "", ".")]


@seeded
@given(st.integers(1, 10**11), st.sampled_from(STYLES), st.sampled_from([None, "US", "BR", "DE"]))
def test_a_written_price_is_read_back_exactly(cents, style, country):
    form, group, point = style
    amount = Decimal(cents).scaleb(-2)
    written = form.format(f"{amount:,.2f}".translate({ord(","): group, ord("."): point}))
    text = f"Garden hose: {written} today"
    [price] = find_prices(text, country)
    assert (price.amount, text[price.start : price.end]) == (amount, written)


@seeded
@given(
    st.lists(st.sampled_from([*"0129.,' \n$€£-x²٣", "R$", "USD", "kr", "from ", "/kg", "000"])).map("".join) | st.text()
)
def test_any_text_gives_ordered_spans_and_finite_amounts(text):
    end = 0
    for price in find_prices(text):
        assert end <= price.start < price.end <= len(text)
        assert price.amount.is_finite() and price.amount >= 0
        end = price.end
    amount = parse_amount(text)
    assert amount is None or amount.is_finite()


def test_a_word_before_a_whole_number_is_no_sign():
    assert [str(price.amount) for price in find_prices("Diesel Euro 6, tagliando euro 90,00", "IT")] == ["90.00"]
