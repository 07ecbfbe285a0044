import pytest

from minerador.fields.claim import Reading
from minerador.page.page import Page
from minerador.record.loading import load_ontology


@pytest.mark.parametrize(
    ("html", "year"),
    [
        ("Harbor Tire was founded in March 1982 by two brothers. We moved in 2004.", 1982),
        ("Est. 1907", 1907),
        ("Fitting tires since 1982", 1982),
        ("<b>1982</b><p>Year founded", 1982),
        ("Das Unternehmen wurde 1954 in Celle gegründet.", 1954),
        ("Maison fondée en 1898", 1898),
        ("Desde 1991 no mercado", 1991),
        ("Dal 1967 a Parma", 1967),
        ("In 1975 opgericht", 1975),
        ('<script type="application/ld+json">{"@type":"Store","foundingDate":"1982-03-01"}</script>', 1982),
        ("© 1999 Harbor Tire", None),
        ("She has been licensed since 1995.", None),
        ("Our second branch opened in 2011.", None),
        ("Founded in 2099", None),
    ],
)
def test_the_year(html, year):
    reading = Reading(
        "harbortire.example", (Page("http://harbortire.example/", f"<p>{html}".encode()),), load_ontology()
    )
    assert [claim.value for claim in reading.kept("founded")] == [year] * bool(year)
