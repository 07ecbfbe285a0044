import pytest

from minerador.fields.claim import Reading
from minerador.page.page import Page
from minerador.record.loading import load_ontology

FIELDS = "name legal_name phones faxes whatsapp emails tax_ids social_profiles description".split()


@pytest.fixture
def settled():
    """Mines a home page, and other pages given by name, into the claims that are kept."""

    def mine(home, country="US", site="harbortire.example", **others):
        pages = {"index": home, **others}
        fetched = tuple(Page(f"http://{site}/{name}.html", html.encode()) for name, html in pages.items())
        reading = Reading(site, fetched, load_ontology(), country)
        return [claim for name in FIELDS for claim in reading.kept(name)]

    return mine


@pytest.fixture
def found(settled):
    """The values of one field, best first."""

    def values(field, *arguments, **options):
        return [claim.value for claim in settled(*arguments, **options) if claim.field == field]

    return values
