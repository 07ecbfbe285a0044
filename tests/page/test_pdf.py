import pytest
from made_pdfs import make_pdf

from minerador.page.page import Page
from minerador.page.pdf import reading
from minerador.page.pdf.host import convert
from minerador.page.tables import grid

BREADS = [("Rye Loaf", "$5.00"), ("Seeded Roll", "$1.20"), ("Milk Bread", "$4.10")]
CAKES = [("Plum Cake", "$18.00"), ("Lemon Tart", "$16.50"), ("Walnut Ring", "$21.00")]


def listed(items, left=50, top=100, drop=0):
    return [
        text
        for row, (name, price) in enumerate(items)
        for text in ((left, top + 24 * row, name), (left + 170, top + 24 * row + drop, price))
    ]


def rows(*texts):
    page = Page("http://a.example/", convert(make_pdf(texts)).html.encode())
    return [tuple(cell.text for cell in row) for table in page.elements("table") for row in grid(table)]


def test_a_table_is_rebuilt_whatever_the_order_of_drawing():
    assert rows(*reversed(listed(BREADS))) == BREADS


def test_two_lists_side_by_side_are_read_one_after_the_other():
    assert rows(*listed(BREADS), *listed(CAKES, left=320)) == BREADS + CAKES


def test_a_second_column_of_prices_stays_in_its_table():
    wholesale = [(320, 100 + 24 * row, "$0.90") for row in range(3)]
    assert rows(*listed(BREADS), *wholesale) == [(*bread, "$0.90") for bread in BREADS]


def test_dots_part_a_name_from_its_price():
    assert (
        rows(*[(50, 100 + 24 * row, f"{name} {'.' * 40} {price}") for row, (name, price) in enumerate(BREADS)])
        == BREADS
    )


def test_a_price_set_below_its_name_and_a_sideways_label():
    assert rows(*listed(BREADS, drop=8), (30, 160, "FROM THE OVEN", 10, "0 1 -1 0")) == BREADS


def test_a_pdf_is_a_page_whose_lines_know_their_page_number():
    body = make_pdf([(50, 50, "Tern Bakery <b>", 20), *listed(BREADS)], [], listed(CAKES))
    page = Page("http://a.example/prices.pdf", body)
    assert (page.problem, page.notes) == (None, ("1 of its 3 pages had no text",))
    assert (page.lines[0].text, page.lines[0].element.tag) == ("Tern Bakery <b>", "h2")
    assert page.url_of(page.lines[-1].element) == "http://a.example/prices.pdf#page=3"


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<00><00>]/Root".encode()


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        (make_pdf([]), "a scanned PDF, with no text"),
        (b"%PDF-1.7\n" + bytes(range(256)), "a damaged PDF"),
        (make_pdf(listed(BREADS)).replace(b"/Root", LOCK), "a PDF locked by a password"),
    ],
    ids=["scanned", "damaged", "locked"],
)
def test_an_unreadable_pdf_says_why(body, problem):
    assert convert(body).problem == problem


def test_pages_past_the_limit_are_noted():
    pdf = convert(make_pdf(*[[(50, 50, "Rye")]] * (reading.MAX_PAGES + 1)))
    assert pdf.notes == ("only the first 200 of its 201 pages were read",)


def test_a_pdf_that_takes_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr(reading, "MAX_SECONDS", 0)
    assert "takes over" in Page("http://a.example/a.pdf", make_pdf(listed(BREADS))).problem
