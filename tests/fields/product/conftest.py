import pytest

from minerador.fields.claim import Reading
from minerador.fields.product.find import find
from minerador.fields.product.settle import is_kept, settle
from minerador.ontology import Ontology
from minerador.page.page import Page


@pytest.fixture
def mine():
    """The merged products of a site whose pages are given as HTML."""

    def products(*pages, country="US", kinds=(), path="page"):
        built = (Page(f"http://shop.example/{path}{index or ''}", html.encode()) for index, html in enumerate(pages))
        reading = Reading("shop.example", tuple(built), Ontology((), kinds), country)
        return [claim.value for claim in settle(find(reading), reading) if is_kept(claim)]

    return products


@pytest.fixture
def offers(mine):
    """The name and price of each priced product."""
    return lambda *pages, **options: [(p.name, str(p.price)) for p in mine(*pages, **options) if p.price is not None]
