import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minerador.errors import MineradorError
from minerador.sources.crawler.entry import spellings
from minerador.sources.crawler.urls import Scope
from minerador.sources.names import site_name, web_address
from minerador.sources.options import CrawlOptions


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("acme.example", "acme.example"),
        (" HTTPS://WWW.Acme.Example./contact?a=1#top ", "acme.example"),
        ("<http//www.acme.example>,", "acme.example"),
        ("https://http://acme.example", "acme.example"),
        ("acme.example:443", "acme.example"),
        ("acme.example:8080/about", "acme.example:8080"),
        ("shop.acme.example", "shop.acme.example"),
        ("www.Açaí.example", "açaí.example"),
        ("xn--aa-4iaz.example", "açaí.example"),
        ("http://[::1]:8000/", "[::1]:8000"),
        ("localhost:8000/contact/", "localhost:8000"),
        ("127.0.0.1:8000/acme.example/index.html", "127.0.0.1:8000/acme.example"),
        ("hosting.example/~ana/contact.html", "hosting.example/~ana"),
        ("sites.google.com/view/acme/home", "sites.google.com/view/acme"),
        ("ana.wixsite.com/acme/contact", "ana.wixsite.com/acme"),
        ("facebook.com/profile.php?id=12&ref=x", "facebook.com/profile.php?id=12"),
    ],
)
def test_site_names(text, name):
    assert site_name(text) == name
    assert site_name(name) == name


@pytest.mark.parametrize(
    "text", ["", "n/a", "Acme Inc.", "12.50", "ana@acme.example", "ftp://acme.example", "acme.example:x", "http://"]
)
def test_what_is_no_address(text):
    assert site_name(text) is None


PIECES = ["http://", "www.", "acme", ".example", ".github.io", "127.0.0.1", "ç", "xn--", *":/?#%~[]\\ .0", "%2F", "%20"]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join), st.sampled_from(["", "a.example", "localhost/"]))
def test_whatever_has_a_name_can_be_crawled(end, start):
    if name := site_name(start + end):
        assert Scope(name).home(next(spellings(web_address(start + end)))).raw_host


@pytest.mark.parametrize("wrong", [{"max_pages": 0}, {"delay": -1}, {"delay": float("nan")}, {"proxy": "socks5://a:1"}])
def test_wrong_options_are_refused(wrong):
    with pytest.raises(MineradorError):
        CrawlOptions(**wrong)
