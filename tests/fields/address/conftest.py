import pytest

from minerador.fields.claim import Reading
from minerador.page.page import Page
from minerador.record.loading import load_ontology


@pytest.fixture
def settled():
    """The settled address claims of a site, given as the HTML of its home page and of other pages by name."""

    def settle(home, country="US", **others):
        bodies = {"": home, **others}
        pages = tuple(Page(f"https://harbortire.example/{name}", html.encode()) for name, html in bodies.items())
        reading = Reading("harbortire.example", pages, load_ontology(), country)
        return reading.kept("addresses")

    return settle
