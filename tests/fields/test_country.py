import pytest

from minerador.fields.country import decide_country
from minerador.page.page import Page

PORTUGUESE = "<p>Somos uma empresa com os melhores preços para você, em todos os nossos serviços.</p>"
GERMAN = "<p>Wir sind der Betrieb für Sie und die ganze Familie, mit Erfahrung.</p>"


@pytest.mark.parametrize(
    ("site", "html", "country"),
    [
        ("falk.com.br", "<p>Welcome</p>", "BR"),
        ("falk.co.uk:8080", "<p>From $20</p>", "GB"),
        ("falk.io", "<p>410 Dock Ave, Dayton, OH 45402</p>", "US"),
        ("falk.co", "<p>Call (937) 555-0142</p>", "US"),
        ("falk.com", "<p>Call (416) 555-0142</p>", "CA"),
        ("falk.com", "<p>+1 937 555 0142</p><p>Regina SK S4S 2K1</p>", "CA"),
        ("falk.com", "<p>Call 01632 960 001. From £20.</p>", "GB"),
        ("falk.com", "<p>Perth WA 6000</p>", "AU"),
        ("falk.com", "<p>Pune - 411001. From ₹ 500</p>", "IN"),
        ("falk.com", '<a href="tel:+6435550142">Call</a>', "NZ"),
        ("falk.com", '<a href="https://wa.me/351912555012">Chat</a>' + PORTUGUESE, "PT"),
        ("falk.com", PORTUGUESE + "<p>4050-174 Porto</p>", "PT"),
        ("falk.com", '<html lang="en-US">' + PORTUGUESE, "BR"),
        ("falk.com", '<html lang="pt-PT">' + PORTUGUESE, "PT"),
        ("falk.com", GERMAN + "<p>80331 München</p>", "DE"),
        ("falk.com", GERMAN + "<p>1070 Wien</p>", "AT"),
        ("falk.com", "<p>Tél. 03 81 55 50 12</p>", "FR"),
        ("falk.com", "<p>20121 Milano (MI)</p>", "IT"),
        ("falk.com", '<script type="application/ld+json">{"address": {"addressCountry": "Spain"}}</script>', "ES"),
        ("falk.com", "<p>Dayton, OH 45402, (937) 555-0142</p><p>Our agent: +44 20 7946 0001</p>", "US"),
        ("falk.com", "<p>Call (02)5550-1234</p>", "AU"),
        ("falk.com", "<p>Serving Tulsa, Oklahoma since 1980</p>", "US"),
        ("falk.com", "<p>Lindenstr. 4, 50674 Köln</p>", "DE"),
        ("falk.com", "<p>Our cooking classes in Lyon are popular.</p>", None),
        ("falk.com", '<html lang="en-US"><p>Welcome to our shop</p>', None),
        ("127.0.0.1:8000", "", None),
    ],
)
def test_country_of_a_site(site, html, country):
    assert decide_country(site, [Page(f"https://{site}/", html.encode())]) == country


def test_the_contact_page_of_a_large_site_is_heard():
    pages = [Page(f"https://falk.com/{name}", b"<p>Welcome</p>") for name in range(30)]
    assert decide_country("falk.com", [*pages, Page("https://falk.com/contact", b"Leeds LS1 6JL")]) == "GB"


def test_no_pages():
    assert decide_country("falk.de", []) == "DE"
