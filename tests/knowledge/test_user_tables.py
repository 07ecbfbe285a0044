import openpyxl
import pytest

from minerador.errors import MineradorError
from minerador.record.company import Column, Company

ROWS = "freight(_, To, Amount, _)"
FAULTY = b"site,to,amount\nvalley.example,CA,5\nnobody.example,Los Angles,6\nbargain.example,,10%\n"


def read(kb, path):
    answers = kb.query(ROWS, consult=path)
    return [tuple(row.values()) for row in answers], answers.warnings


@pytest.mark.parametrize(
    "text",
    [
        "site,amount\nvalley.example,1,250.00\n",
        "site,amount,notes\nvalley.example,1,250.00\n",
        "site,amount,destination\nvalley.example,$1,250.00\n",
    ],
)
def test_an_unquoted_thousand_is_never_read_as_one(shop, file, text):
    with pytest.raises(MineradorError, match=r"freight\.csv(:|, line )2: .*1,250\.00 is one number, put it in quotes"):
        read(shop, file("freight.csv", text))


def test_a_zip_code_keeps_the_zero_that_its_format_shows(shop, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Site", "ZIP", "Amount"], ["valley.example", 2134, 5]):
        book.active.append(row)
    book.active["B2"].number_format = "00000"
    book.save(tmp_path / "freight.xlsx")
    assert read(shop, tmp_path / "freight.xlsx") == ([("02134", 5)], [])


@pytest.mark.parametrize(
    ("name", "heading", "cells", "destinations", "warning"),
    [
        ("freight", "Zone served", ["California"], ["California"], None),
        ("suppliers", "Delivery area", ["CA", "OH"], ["CA", "OH"], None),
        ("suppliers", "Where", ["CA", "OH"], ["CA", "OH"], "3: the column 'Where' is taken for the destination"),
        ("freight", "Zone", ["Z1", "Z2"], ["Z1", "Z2"], "3: the column 'Zone' is taken for the destination"),
        ("freight", "Where", ["CA"], [None], "2: this freight applies everywhere; if the column 'Where' says"),
        ("suppliers", "Zone served", ["Z1"], [None], "2: this freight applies everywhere"),
        ("freight", "Service", ["Z1", "Z2"], [None, None], "3: a second amount for one company"),
        ("freight", "Ships from", ["CA"], [None], None),
        ("suppliers", "City", ["Dayton"], [None], None),
        ("freight", "To", ["Los Angles"], ["Los Angles"], "2: no place is called 'Los Angles'; did you mean 'Los Ang"),
        ("freight", "ZIP", ["2134"], ["2134"], "2: no place is called '2134'; did you mean '02134'?"),
    ],
)
def test_freight_never_applies_everywhere_in_silence(shop, file, name, heading, cells, destinations, warning):
    lines = "".join(f"valley.example,{cell},{amount}\n" for amount, cell in enumerate(cells, 5))
    rows, warnings = read(shop, file(f"{name}.csv", f"Site,{heading},Freight\n{lines}"))
    assert [row[0] for row in rows] == destinations
    assert [text.startswith(f"{name}.csv:{warning}") for text in warnings] == ([True] if warning else [])


def test_a_state_beside_a_town_tells_which_town_it_is(shop, file):
    table = file("freight.csv", "site,city,state,freight\nvalley.example,Portland,ME,5\nvalley.example,,OH,6\n")
    assert read(shop, table) == ([("Portland, ME", 5), ("OH", 6)], [])


def test_the_mined_lists_freight_keeps_to_the_zone_that_it_serves(new_kb):
    kb = new_kb([Company("a.example", columns=(Column("Shipping", "4"), Column("Zone served", "Ohio")))])
    assert kb.query("kb_listed_freight(_, To, 4.0, _)") == [{"To": "Ohio"}]


def test_a_table_in_another_language_with_an_unknown_amount(shop, file):
    text = "Lieferant;Zielort;Versandkosten\nValley Wheels;überall;4,90 €\nBargain Rubber;Berlin;auf Anfrage\n"
    answers = shop.query(f"{ROWS}, kb_unknown_freight(Site, Place)", consult=file("Preise.csv", text))
    assert answers == [{"To": None, "Amount": 4.9, "Site": "bargain.example", "Place": "Berlin"}]


def test_a_freight_table_may_have_no_rows_yet(shop, file):
    assert shop.query("freight(S, _, _, _)", consult=file("freight.csv", "Site,Zone served,Freight\n")) == []


@pytest.mark.parametrize(
    ("name", "text", "fact", "problem"),
    [
        ("exchange_rate", "from,to,rate\nusd,eur,0.9", "exchange_rate('USD', 'EUR', 0.9)", None),
        ("exchange_rate", "from,to,rate\nUSD,EUR,abc", None, "above 0"),
        ("exchange_rate", "from,to,rate\nUSD,EUR,0", None, "above 0"),
        ("exchange_rate", "from,to,rate\nUSD,euros,2", None, "'euros' is no currency"),
        ("exchange_rate", "from,to,rate,day\nUSD,EUR,2,Monday", None, "just the columns"),
        ("tax_rate", "country,percent\nGB,20", "tax_rate('GB', 20)", None),
        ("tax_rate", "country,percent\nUS,10%", "tax_rate('US', '10%')", None),
        ("tax_rate", "country,percent\nUS,ten", None, "not all like 20"),
        ("tax_rate", "country,percent\nGermany,19", None, "such as DE"),
        ("freight", "valley.example,30", "freight('valley.example', null, 30.0, null)", None),
    ],
)
def test_rates_are_checked_row_by_row(shop, name, text, fact, problem):
    (row,) = shop.background_table(f"{name}.csv", text.encode()).rows
    assert fact in (None, *row.facts)
    assert [problem in each for each in row.problems] == ([True] if problem else [])


def test_each_row_comes_with_its_facts_and_problems(shop):
    table = shop.background_table("freight.csv", FAULTY)
    assert table.error.startswith("freight.csv:4: '10%' is no amount")
    assert [(row.line, len(row.facts), len(row.problems)) for row in table.rows] == [(2, 1, 0), (3, 1, 2), (4, 0, 1)]
    assert shop.background_table("freight.csv", b"").error == "freight.csv is empty"


def test_background_files_are_added_listed_and_removed(new_kb):
    kb = new_kb()
    kb.add_background("freight.csv", b"site,amount\nvalley.example,5\n")
    kb.add_background("own.pl", b"likes(ann).", program=True)
    refusals = [
        ("freight.csv", b"site,amount\n", {}, "already"),
        ("freight.csv", FAULTY, {"replace": True}, "no amount"),
        ("more.pl", b"likes(bob).", {}, "is no table"),
        ("../out.csv", b"a\n1\n", {}, "no name for a background file"),
    ]
    for name, content, options, cause in refusals:
        with pytest.raises(MineradorError, match=cause):
            kb.add_background(name, content, **options)
    assert kb.background_names() == ["freight.csv", "own.pl"]
    assert kb.background_table("freight.csv").rows[0].cells == ["valley.example", "5"]
    assert kb.query(f"{ROWS}, likes(ann)") == [{"To": None, "Amount": 5}]
    kb.remove_background("freight.csv")
    assert kb.query(ROWS) == []
    with pytest.raises(MineradorError, match=r"there are: own\.pl"):
        kb.remove_background("../companies.sqlite")
