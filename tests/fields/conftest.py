import pytest

from minerador.extract.settle import settle
from minerador.fields import description
from minerador.fields.claim import Reading
from minerador.fields.email import find as emails
from minerador.fields.name import find as names
from minerador.fields.phone import find as phones
from minerador.fields.social_profile import find as social_profiles
from minerador.fields.tax_id import find as tax_ids
from minerador.ontology import Ontology
from minerador.page.page import Page

EXTRACTORS = (names, phones, emails, tax_ids, social_profiles, description)


@pytest.fixture
def settled():
    """Mines a home page, and other pages given by name, into the claims that are kept."""

    def mine(home, country="US", site="harbortire.example", **others):
        pages = {"index": home, **others}
        fetched = tuple(Page(f"http://{site}/{name}.html", html.encode()) for name, html in pages.items())
        reading = Reading(site, fetched, Ontology(()), country)
        return settle([claim for extractor in EXTRACTORS for claim in extractor.propose(reading)], reading)

    return mine


@pytest.fixture
def found(settled):
    """The values of one field, best first."""

    def values(field, *arguments, **options):
        return [claim.value for claim in settled(*arguments, **options) if claim.field == field]

    return values
