import pytest

from minerador.errors import MineradorError


@pytest.mark.parametrize(
    ("goal", "hint"),
    [
        ("industry(S, 'Automotive')", "no industry/2 has 'Automotive'; did you mean automotive?"),
        ('city(S, "Pasadena")', "no city/2 has \"Pasadena\"; did you mean 'Pasadena'?"),
        ("phone(S, _), city(S, 'Sao Paolo')", "no city/2 has 'Sao Paolo'; did you mean 'São Paulo'?"),
        ("postcode(S, 92655)", "no postcode/2 has 92655; did you mean '92655'?"),
        ("offer(S, _, _, usd)", "no offer/4 has usd; did you mean 'USD'?"),
        ("city(Site, _), phone(Stie, _)", "Stie stands only once; did you mean Site?"),
        ("phone(S, '+1 (626) 555-0100')", "no phone/2 has '+1 (626) 555-0100'; did you mean '+16265550100'?"),
        ("phone(S, '626-555-0101')", None),
        (
            "company('https://valley.example/')",
            "no company/1 has 'https://valley.example/'; did you mean 'valley.example'?",
        ),
        ("company_name(S, harbor)", "no company_name/2 has harbor; did you mean 'Harbor Tire, Inc.'?"),
        ("product_price(S, 19)", "no product_price/2 has 19; did you mean 19.0?"),
        ("product_price(S, '35.95')", "no product_price/2 has '35.95'; did you mean 35.95?"),
        ("city(S, 'Fresno'), industry(S, food)", None),
        ("city(S, 'Atlantis')", None),
        ("product_specialization(Site, Size), findall(Site, company(Site), Sites), city(Site2, 'Stie')", None),
    ],
)
def test_a_slip_in_prolog_gets_a_guess(shop, goal, hint):
    assert shop.query(goal).warnings == ([hint] if hint else [])


@pytest.mark.parametrize(("goal", "cause"), [("city(S, ':-)'", r"a \) is missing"), ("city(S, 'Fresno)", "quote")])
def test_what_prolog_leaves_open_is_named(shop, goal, cause):
    with pytest.raises(MineradorError, match=cause):
        shop.query(goal)


def test_a_misspelt_variable_explains_its_error(shop):
    with pytest.raises(MineradorError, match="Prcie stands only once; did you mean Price"):
        shop.query("offer(_, _, Price, _), Prcie < 3")


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ("SELECT ?nmae { ?c schema:name ?name }", "?nmae stands only once; did you mean ?name?"),
        ("SELECT ?n { ?c schema:nmae ?n }", "did you mean schema:name?"),
        ("SELECT ?n { ?c schema:industry ?n }", "did you mean m:industry?"),
        ("SELECT ?c { ?c m:industry industry:Automotive }", "did you mean industry:automotive?"),
        ("SELECT ?c { ?c m:industry 'Automotive' }", "did you mean industry:automotive?"),
        ("ASK { ?c schema:addressLocality 'pasadena' }", 'did you mean "Pasadena"?'),
        ("ASK { ?c schema:addressLocality ?t FILTER (?t = 'Pasedena') }", 'did you mean "Pasadena"?'),
        ("ASK { ?c m:founded ?year }", "did you mean schema:foundingDate?"),
        ("ASK { ?c schema:city ?town }", "did you mean schema:addressLocality?"),
        ("PREFIX s: <http://schema.org/> ASK { ?c s:name ?n }", "did you mean PREFIX s: <https://schema.org/>?"),
        ("SELECT ?c { ?c schema:taxID ?n; m:industry industry:legal } # schema:nmae", None),
    ],
)
def test_a_slip_in_sparql_gets_a_guess(shop, query, hint):
    assert [warning[-len(hint or "") :] for warning in shop.sparql(query).warnings] == ([hint] if hint else [])


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ("SELCT ?n { ?c schema:name ?n }", "did you mean SELECT for SELCT?"),
        ("SELECT ?n { ?c shema:name ?n }", "did you mean schema: for shema:?"),
        ('SELECT ?n { ?c schema:name ?n FILTER(CONTAINS(?n, "car service") }', "a ) is missing"),
        ("SELECT ?n { ?c schema:name ?n # no service here", "a } is missing"),
        ('SELECT ?c { ?c schema:name "Brake service }', "a quote is not closed"),
    ],
)
def test_a_syntax_error_names_its_cause(shop, query, hint):
    with pytest.raises(MineradorError) as raised:
        shop.sparql(query)
    assert str(raised.value).endswith(hint)
