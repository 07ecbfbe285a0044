import pytest

from minerador import Company, Product
from minerador.extract.mining import mine_site, rejected_claims
from minerador.page.page import Page
from minerador.page.site import Site
from minerador.record.loading import load_ontology

OFFICE = "<footer>410 Dock Ave, Dayton, OH 45402<br>Phone (937) 555-0100</footer>"
HERS = "+19375550142"


def mined(html, site="larkfield.example", **options):
    pages = (Page(f"https://{site}/", html.encode()),)
    only = ("emails", "phones", "addresses", "description", "personal_contacts")
    return mine_site(Site(site, pages), load_ontology(), only=only, **options)


@pytest.mark.parametrize(
    ("text", "address", "is_personal"),
    [
        ("", "ann@larkfield.example", True),
        ("", "joao.prates82@gmail.com", True),
        ("", "sanjaykestrel@larkfield.example", True),
        ("", "jkestrel@larkfield.example", True),
        ("", "k.brandhuber@gmx.de", True),
        ("Oyelaran Quist, engineer", "oyelaran@larkfield.example", True),
        ("Oyelaran Quist, engineer", "oquist@larkfield.example", True),
        ("Inhaberin: Angela Brandhuber", "gelibrandhuber@gmx.de", True),
        ("Dr. Vasko", "vasko@larkfield.example", True),
        ("Ann Weller", "sales@larkfield.example", False),
        ("Ana Prates", "financeiro2@larkfield.example", False),
        ("Larkfield Joinery", "larkfieldjoinery@gmail.com", False),
        ("Martin Plumbing does plumbing well.", "martinplumbing@gmail.com", False),
        ("Tulsa Office", "tulsa@larkfield.example", False),
        ("Spare Wheels: we sell spare wheels", "spare@larkfield.example", False),
    ],
)
def test_mailboxes(text, address, is_personal):
    company = mined(f"<p>{text}<p>{address}")
    assert (company.emails, company.personal_contacts) == ((address,), (address,) * is_personal)


@pytest.mark.parametrize(
    ("html", "is_personal"),
    [
        ("<h3>Ann Weller</h3><p>Sales manager<p>Direct: (937) 555-0142", True),
        ("<p>Call Ann on (937) 555-0142", True),
        ("<table><tr><td>Dr. Vasko<td>(937) 555-0142</table>", True),
        ("<p>Ann's Bakery<br>(937) 555-0142", False),
        ("<p>Owner: Ann Weller<br>18 John Street<br>(937) 555-0142", False),
        ("<p>Ann Weller (937) 555-0142<p>Our shop has been open for 20 years.<p>Phone (937) 555-0142", False),
    ],
)
def test_phones(html, is_personal):
    company = mined(html + OFFICE)
    assert HERS in company.phones
    assert company.personal_contacts == (HERS,) * is_personal


@pytest.mark.parametrize(
    ("html", "personal"),
    [
        ("<p>Tel. +49 171 3920042<br>ann@larkfield.example", {"+491713920042", "ann@larkfield.example"}),
        ("<p>Tel. +49 221 4710330<br>ann@larkfield.example", {"ann@larkfield.example"}),
        ("<p>Tel. +49 171 3920042<br>info@larkfield.example", set()),
        ("<p>Ann Weller, +49 171 3920042<p>Open since 1990.<p>Tel. +49 171 3920042", {"+491713920042"}),
    ],
)
def test_a_mobile_is_a_persons_if_one_place_shows_it_so(html, personal):
    assert set(mined(html + OFFICE).personal_contacts) == personal


def test_without_them_no_value_and_no_snippet_gives_them_away():
    staff = "<p>Ann Weller, (937) 555-0142, ann [at] larkfield [dot] example; orders: info@larkfield.example</p>"
    assert "555-0142" in repr(mined(staff + OFFICE).evidence)
    company = mined(staff + OFFICE, personal=False)
    assert (company.phones, company.emails) == (("+19375550100",), ("info@larkfield.example",))
    assert not [trace for trace in ("0142", "ann@", "ann [at]") if trace in repr(company)]


def test_nor_does_a_rejected_candidate():
    html = "<p>Ann Weller, ann@larkfield.example. Site by Pixel (212) 555-0199"
    site = Site("larkfield.example", (Page("https://larkfield.example/", (html + OFFICE).encode()),))
    for personal in (True, False):
        (agency,) = (c for c in rejected_claims(site, load_ontology(), personal=personal) if c.field == "phones")
        assert ("ann@" in agency.snippet) == personal


def test_a_products_text_gives_no_persons_phone_away():
    products = (Product("Boiler check", features="Ring Ann on 07700 900123"), Product("Ann 07700 900123"))
    company = Company("a.example", products=products, personal_contacts=("+447700900123",))
    assert company.without_personal().products == (Product("Boiler check"),)
