"""Price lists as spreadsheets, word processors and designers print them."""

import pytest
from made_pdfs import make_pdf

from minerador.fields.claim import Reading
from minerador.fields.product.find import find
from minerador.fields.product.settle import is_kept, settle
from minerador.ontology import Ontology
from minerador.page.page import Page
from minerador.page.pdf.host import convert

GOODS = [
    ("Rye Loaf", "5.00"),
    ("Seeded Roll", "1.20"),
    ("Milk Bread", "4.10"),
    ("Plum Cake", "18.00"),
    ("Lemon Tart", "16.50"),
    ("Walnut Ring", "21.00"),
]
NOTES = ["with caraway and salt", "baked twice a day", "soft, sweet and white", "serves eight", "sharp", "rich, dark"]
TITLE = (50, 50, "Tern Bakery", 20)


def printed(*cells, step=24, goods=GOODS, left=0):
    """Each cell is its x, its y within an entry, and its text."""
    return [
        (left + x, 120 + step * n + y, text.format(name=name, price=price, whole=price[:-3], n=n, note=NOTES[n]), *size)
        for n, (name, price) in enumerate(goods)
        for x, y, text, *size in cells
    ]


def heads(*cells):
    return [(x, 96, text) for x, text in cells]


def claims(pages):
    page = Page("http://tern.example/download", body := make_pdf(*pages))
    vars(page)["_pdf"] = convert(body)  # In this process, which is quicker.
    reading = Reading("tern.example", (page,), Ontology(()), "US")
    return [claim.value for claim in settle(find(reading), reading) if is_kept(claim) and claim.value.price]


CODED = ((50, 0, "TB-10{n}"), (130, 0, "{name}"), (330, 0, "each"), (400, 0, "{price}"))
CODED_HEADS = heads((50, "Code"), (130, "Description"), (330, "Unit"), (400, "Price"))
COURSES = [(50, 90, "Desserts", 14), (50, 400, "Drinks", 14), (50, 420, "Ask at the counter")]
GRID = ((0, 0, "{name}"), (0, 14, "${price}"))

LISTS = {
    "the sign at the left of its cell": [[TITLE, *printed((50, 0, "{name}"), (300, 0, "$"), (360, 0, "{price}"))]],
    "the sign in a column after": [[TITLE, *printed((50, 0, "{name}"), (300, 0, "{price}"), (360, 0, "€"))]],
    "codes, and no sign": [[TITLE, *CODED_HEADS, *printed(*CODED)]],
    "heads on the first page only": [
        [TITLE, *CODED_HEADS, *printed(*CODED, goods=GOODS[:3])],
        printed(*CODED, goods=GOODS[3:]),
    ],
    "a heading between the rows": [
        [TITLE, *CODED_HEADS, *printed(*CODED)[:12], (50, 186, "Cakes", 14)]
        + [(x, y + 20, text) for x, y, text in printed(*CODED)[12:]]
    ],
    "an order form": [
        [
            TITLE,
            *heads((50, "Item"), (300, "Price"), (380, "Qty"), (450, "Total")),
            *printed((50, 0, "{name}"), (300, 0, "${price}"), (380, 0, "_____"), (450, 0, "$_____")),
        ]
    ],
    "a menu with no sign": [
        [TITLE, *COURSES, *printed((50, 0, "{name}"), (300, 0, "{price}"), (50, 12, "{note}", 8), step=36)]
    ],
    "a menu with the price after the name": [
        [TITLE, *COURSES, *printed((50, 0, "{name} {price}"), (50, 12, "{note}", 8), step=36)]
    ],
    "the price after the description": [[TITLE, *printed((50, 0, "{name}"), (50, 12, "{note} ${price}", 8), step=36)]],
    "the price level with the description": [
        [TITLE, *printed((50, 0, "{name}"), (50, 12, "{note}", 8), (400, 12, "${price}"), step=36)]
    ],
    "centred": [[TITLE, *printed((260, 0, "{name}", 12), (240, 14, "{note}", 9), (280, 28, "${price}"), step=56)]],
    "numbered, with allergens": [
        [TITLE, *printed((50, 0, "1{n}"), (80, 0, "{name}"), (250, 0, "A, C, G"), (400, 0, "{price} €"))]
    ],
    "two columns with descriptions": [
        [TITLE]
        + [
            text
            for left, goods in ((0, GOODS[:3]), (280, GOODS[3:]))
            for text in printed(
                (50, 0, "{name}"), (240, 0, "${price}"), (50, 12, "{note}", 8), step=36, goods=goods, left=left
            )
        ]
    ],
    "a grid of pictures": [
        [TITLE] + [text for n in range(3) for text in printed(*GRID, step=150, goods=GOODS[n::3], left=50 + 170 * n)]
    ],
    "the price first": [[TITLE, *printed((50, 0, "${price}"), (130, 0, "{name}"))]],
}

NO_OFFERS = {
    "a data sheet": [
        [TITLE, *heads((50, "Model"), (300, "Weight (kg)")), *printed((50, 0, "{name}"), (300, 0, "{price}"))]
    ],
    "results of a race": [[(50, 50, "Results", 20), *printed((50, 0, "{n}"), (80, 0, "{name}"), (300, 0, "{price}"))]],
    "accounts": [
        [
            (50, 50, "Annual Report", 20),
            *printed((50, 0, "Fund number {n}"), (300, 0, "${whole},314"), (400, 0, "${whole},871")),
        ]
    ],
    "a timetable": [[(50, 50, "Timetable", 20), *printed((50, 0, "{name} Road"), (300, 0, "1{n}.15"))]],
}


@pytest.mark.parametrize("layout", LISTS)
def test_a_price_list(layout):
    assert sorted((each.name, str(each.price)) for each in claims(LISTS[layout])) == sorted(GOODS)


@pytest.mark.parametrize("document", NO_OFFERS)
def test_a_document_with_no_offer(document):
    assert claims(NO_OFFERS[document]) == []


def test_the_evidence_gives_the_page():
    body = make_pdf([TITLE], printed((50, 0, "{name}"), (300, 0, "${price}")))
    reading = Reading("tern.example", (Page("http://tern.example/list.pdf", body),), Ontology(()), "US")
    assert {claim.evidence().page for claim in settle(find(reading), reading) if claim.value.price} == {
        "http://tern.example/list.pdf#page=2"
    }
