"""`find` adds up in Python what the rules add up in Prolog. These hold the two to the same answers."""

from decimal import Decimal

import pytest

WORDS = ["flour", "olive oil", "olive oil 500 ml", "sugar", "saffron", "milling"]
KNOWLEDGE = {
    "none": "",
    "rates": "tax_rate(20). exchange_rate('EUR', 'GBP', 0.87).",
    "freight": "tax_rate('GB', 0.055). freight('stall.example', 'GB', 2.5, 'EUR'). exchange_rate('GBP', 'EUR', 1.15).",
}


@pytest.fixture(scope="module", params=KNOWLEDGE)
def consult(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("knowledge") / "own.pl"
    path.write_text(KNOWLEDGE[request.param])
    return path


def amounts(*values):
    return tuple(None if value is None else Decimal(str(value)) for value in values)


@pytest.mark.parametrize("options", [{}, {"to": "Leeds, GB"}, {"to": "France"}, {"max_delivered": 10, "tax_rate": 7}])
def test_the_goal_of_a_find_has_its_rows(grocers, consult, options):
    for words in WORDS:
        found = grocers.find(words, consult=consult, **options)
        ours = [
            (row["site"], row["currency"], *amounts(row["price"], row["freight"], row["delivered"])) for row in found
        ]
        theirs = [
            (row["Site"], row["Currency"], *amounts(row["Price"], row["Freight"], row["Delivered"]))
            for row in grocers.query(found.goal, consult=consult)
        ]
        assert len(ours) == len(theirs) and set(ours) == set(theirs)
        assert ours or "max_delivered" in options


@pytest.mark.parametrize("words", WORDS[:4])
def test_the_cheapest_is_finds_first_row(grocers, consult, words):
    def best(goal, to):
        first = grocers.find(words, to=to, currency="GBP", consult=consult)[0]
        (row,) = grocers.query(goal, Words=words, consult=consult)
        assert (row["Site"], row["Name"], *amounts(row["Cost"])) == (
            first["site"],
            first["product"],
            first["delivered"] or first["price"],
        )

    best("cheapest_delivered(Words, 'Leeds, GB', Site, Name, Cost, 'GBP')", "Leeds, GB")
    best("cheapest(Words, Site, Name, Cost, 'GBP')", "France")  # Where nobody delivers, prices alone decide.


def test_the_command_line_gives_the_same_rows(grocers, command):
    printed = command.rows("find", "olive oil", "--kb", grocers.path)
    assert [(row["site"], row["price"]) for row in printed] == [
        (row["site"], str(row["price"])) for row in grocers.find("olive oil")
    ]


def test_find_obeys_your_own_quote_and_matches(grocers, tmp_path):
    rules = tmp_path / "own.pl"
    rules.write_text(
        "quote('mill.example', Key, _, _, Price, 'GBP', 1, Total) :- product_price('mill.example', Key, Listed),"
        " Price is Listed / 2, Total is Price + 1."
    )
    found = grocers.find("plain flour", consult=rules)
    assert [(row["site"], str(row["delivered"])) for row in found] == [
        ("mill.example", "2.05"),
        ("mill.example", "8.50"),
    ]
    other = tmp_path / "other.pl"
    other.write_text("matches(Site, gadget, Key) :- product_name(Site, Key, 'Flour Shaker').")
    assert [row["product"] for row in grocers.find("gadget", consult=other)] == ["Flour Shaker"]
