import re
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import escape

from minerador.fields.address.value import Address
from minerador.record.company import Product
from minerador.web.highlighting import highlighted, line_of


@pytest.mark.parametrize(
    ("text", "value", "marks"),
    [
        ("Call (714) 892-0000 today", "+17148920000", ["(714) 892-0000"]),
        ("Tel. 0113 496 0000", "+441134960000", ["0113 496 0000"]),
        ("Fone: 3226.0170", "+553132260170", ["3226.0170"]),
        ("(47) 3323-0155 / 0156", "+554733230156", ["0156"]),
        ("3323-0155 ou 56 / 57, sala 56", "+554733230156", ["56"]),
        ("© PADARIA SAO JOAO", "Padaria São João", ["PADARIA SAO JOAO"]),
        ("Visit us at 4 Oak St, Cary, CA", Address("4 Oak St", city="Cary", region="CA"), ["4 Oak St", "Cary", "CA"]),
        ("Bolo por R$ 1.280,00", Product("Bolo", price=Decimal(1280)), ["Bolo", "1.280,00"]),
        ("Up to 8kg, 45 minutes: $4", Product("Washing Up to 8kg", price=Decimal(4)), ["Up to 8kg", "4"]),
        ("Tires for the entire fleet", Product(kind="tire"), ["Tire"]),
        ("Nothing here", "Quillon", []),
    ],
)
def test_a_value_is_marked_as_the_site_wrote_it(text, value, marks):
    assert re.findall("<mark>(.*?)</mark>", highlighted(text, value)) == marks


def test_a_price_s_place_is_beside_its_own_name():
    lines = ["Our famous Gate Valve", *["Text"] * 20, "Ball Valve", "$18.00", "Gate Valve", "$18.00", "Plug", "$18.00"]
    assert line_of(lines, Product("Gate Valve", price=Decimal(18)), "Gate Valve | $18.00") == 24
    assert line_of(lines, Product("Plug", price=Decimal(99)), "") == 25
    assert line_of(["Hours", "Open weekdays 9 to 5"], "Mo-Fr 09:00-17:00", "Hours Open weekdays 9 to 5") == 1
    assert line_of(lines, "Quillon", "") is line_of(lines, "", "") is None


@given(st.text("<>&'\"aßé1 (", max_size=20) | st.text(), st.integers(0, 9), st.integers(0, 20))
def test_marks_are_all_that_is_added_to_the_escaped_text(text, start, end):
    assert re.sub("</?mark>", "", highlighted(text, text[start:end])) == escape(text)
