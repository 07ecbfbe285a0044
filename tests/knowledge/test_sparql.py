import socket

import pytest
from rdflib import RDF, URIRef

from minerador.errors import MineradorError

COMPANY = "?c a schema:Organization; schema:identifier ?Site"
SAME_QUESTIONS = [
    ("company(Site)", f"SELECT ?Site {{ {COMPANY} }}"),
    ("phone(Site, N)", f"SELECT ?Site ?N {{ {COMPANY}; schema:telephone ?N }}"),
    ("industry(Site, Id)", f"SELECT ?Site ?Id {{ {COMPANY}; m:industry/skos:notation ?Id }}"),
    ("activity(Site, retailer)", f"SELECT ?Site {{ {COMPANY}; m:activities activity:retailer }}"),
    ("city(Site, C)", f"SELECT DISTINCT ?Site ?C {{ {COMPANY}; schema:address/schema:addressLocality ?C }}"),
    (
        "offer(Site, N, P, C), P < 30",
        f"""SELECT ?Site ?N ?P ?C {{ {COMPANY}; schema:makesOffer ?o . ?o schema:name ?N; schema:price ?P .
            OPTIONAL {{ ?o schema:priceCurrency ?C }} FILTER (?P < 30) }}""",
    ),
    (
        "aggregate(count, _K^product(Site, _K), N)",
        f"SELECT ?Site (COUNT(?o) AS ?N) {{ {COMPANY}; schema:makesOffer ?o }} GROUP BY ?Site",
    ),
]


@pytest.mark.parametrize(("goal", "query"), SAME_QUESTIONS)
def test_prolog_and_sparql_give_the_same_answers(shop, goal, query):
    assert sorted(shop.query(goal), key=str) == sorted(shop.sparql(query), key=str) != []


def test_other_forms_bindings_and_the_rdflib_graph(shop):
    assert shop.sparql("CONSTRUCT WHERE { ?c schema:faxNumber ?n }")[0]["object"] == "+17148920002"
    assert len(shop.sparql("SELECT ?c ?name { ?c schema:name ?name }", bindings={"name": "Acme"})) == 2
    assert len(set(shop.graph().subjects(RDF.type, URIRef("https://schema.org/Organization")))) == 7


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK { service silent<URL>{ ?s ?p ?o } }",
        "PREFIX a: <URL> SELECT * { SERVICEa:b { ?s ?p ?o } }",
        "SELECT * { FILTER(1<2)SERVICE#>\n<URL> { ?s ?p ?o } }",
        "SELECT * { \\u0053ERVICE <URL> { ?s ?p ?o } }",
        "LOAD <URL>",
        "DELETE WHERE { ?s ?p ?o }",
    ],
)
def test_a_query_reaches_no_server_and_changes_nothing(shop, query):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        with pytest.raises(MineradorError, match=r"SERVICE is not allowed|read-only"):
            shop.sparql(query.replace("URL", f"http://127.0.0.1:{server.getsockname()[1]}/"), seconds=5)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_the_word_service_is_welcome_elsewhere(shop):
    query = """SELECT ?service { ?c m:activities activity:services; schema:makesOffer/schema:name ?service
        FILTER CONTAINS(?service, "service") }"""
    assert shop.sparql(query) == [{"service": "Brake service"}]


def test_limits_stop_a_runaway_query(shop):
    everything = " ".join(f"?s{n} ?p{n} ?o{n} ." for n in range(6))
    assert shop.sparql(f"SELECT * {{ {everything} }}", limit=5).cut == "rows"
    assert shop.sparql(f"SELECT (COUNT(*) AS ?n) {{ {everything} }}", seconds=0.5, sandbox=True).cut == "time"
    assert shop.sparql("ASK { ?s ?p ?o }", sandbox=True) == [{"answer": True}]


@pytest.mark.parametrize(
    "query", ["SELECT ?x {", "SELECT ?service { ?service a }", "SELECT ?x { ?x a foo:Bar } # add it"]
)
def test_a_syntax_error_says_where(shop, query):
    with pytest.raises(MineradorError, match=r"^SPARQL syntax error at 1:\d+"):
        shop.sparql(query)
