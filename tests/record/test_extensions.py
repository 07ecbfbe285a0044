import csv
import io

import pytest
from lxml import etree

from minerador import MineradorError
from minerador.ontology import Extension
from minerador.record.loading import load_ontology
from minerador.resources import resource

PREFIXES = "@prefix m: <https://minerador.example/ontology#> .\n@prefix : <urn:mine#> .\n"
EXAMPLE = resource("examples", "certifications.ttl")
PLANT = """<title>Wren Tooling</title><p>We are certified to ISO 9001.</p><p>We offer WELDING and usinagem cnc.</p>
<p>Broadcasting is not our trade, and this sentence is here to keep what follows far from any of the cue words.</p>
<p>Film speed ISO 3200.</p><p>Gate valve DN 50 for $120.00</p>
<script type="application/ld+json">{"@type": "Store", "openingHours": "Mo-Fr 08:00-17:00"}</script>"""


@pytest.mark.parametrize(
    ("turtle", "message"),
    [
        (':a a m:Field\n m:term "x" .', "line 4: expected"),
        (':a a m:Field ;\n m:pattern "\\d+" .', "line 4: a backslash must be doubled"),
        (':a a m:Field ;\n m:pattern "\\bISO" .', "line 4: .*backspace"),
        (':a a m:Field ;\n\n m:pattern "(x" .', "line 5: the pattern is no regular expression"),
        (':a a m:Field ;\n m:pattern "x*" .', "line 4: the pattern matches empty text"),
        (':a a m:Field ; m:pattern "((x{999}){999}){999}" .', "counted repeats"),
        (':a a m:Field ;\n m:patern "x" .', "line 4: m:patern is unknown; use m:pattern"),
        (':a m:term "x" .', "line 3: a needs `a m:Field`"),
        ("\n:lonely a m:Field .", "line 4: lonely needs an m:pattern"),
        (':phones a m:Field ; m:term "x" .', "line 3: the name phones is in use"),
        (':a a m:Field ; m:term "x" ;\n m:xml "telefone" .', "line 4: the name telefone is in use"),
        (':a a m:Field ; m:term "x" ;\n m:predicate "x). halt" .', "line 4: 'x\\). halt' must start"),
        (':a a m:Field ; m:classifier "../x" .', "not a path"),
        (':a a m:Field ; m:term [ m:cue "x" ] .', "needs"),
        (':a a m:Field ; m:term "x', "line 3"),
        (":a a m:Field ;\n m:term ?x .", "line 4: Turtle has no"),
        (":a :b :c .", "declares no m:Field"),
    ],
)
def test_a_mistake_gets_its_line_and_cause(turtle, message):
    with pytest.raises(MineradorError, match=f"^mine.ttl.*{message}"):
        load_ontology([Extension("mine.ttl", PREFIXES + turtle)])


def test_a_users_field_is_remembered_and_reaches_every_output(command, make_site):
    command("mine", make_site("wren.example", index=PLANT), "--ontology", EXAMPLE)
    command("mine", make_site("later.example", index="<p>An accredited ISO 17025 laboratory.</p>"))
    later, wren = command.rows("export")
    assert (later["certifications"], wren["certifications"]) == (["ISO 17025"], ["ISO 9001"])
    assert (sorted(wren["processes"]), wren["opening_hours"]) == (["CNC machining", "welding"], ["Mo-Fr 08:00-17:00"])
    assert ("valve", "120.00") in [(product["kind"], product["price"]) for product in wren["products"]]
    assert command.rows("query", "certification(S, 'ISO 9001')") == [{"S": "wren.example"}]
    exported = {name: command("export", "--format", name).stdout for name in ("xml", "dtd", "xsd", "csv")}
    document = etree.fromstring(exported["xml"].encode())
    assert document.xpath("//certifications/text()") == ["ISO 17025", "ISO 9001"]
    etree.DTD(io.StringIO(exported["dtd"])).assertValid(document)
    etree.XMLSchema(etree.fromstring(exported["xsd"])).assertValid(document)
    assert [row["certifications"] for row in csv.DictReader(io.StringIO(exported["csv"]))] == ["ISO 17025", "ISO 9001"]
    for name in ("turtle", "jsonld", "prolog"):
        assert "ISO 17025" in command("export", "--format", name).stdout


def test_a_new_field_reaches_a_site_that_was_mined_before(command, make_site):
    folder = make_site("wren.example", index=PLANT)
    command("mine", folder)
    command("mine", folder, "--ontology", EXAMPLE)
    assert command.rows("export")[0]["certifications"] == ["ISO 9001"]


def test_a_slow_pattern_is_given_up_and_the_site_is_still_mined(command, make_site, tmp_path):
    (tmp_path / "slow.ttl").write_text(PREFIXES + ':slow a m:Field ; m:pattern "(a|aa)+(a|aa)+\\\\1\\\\2[^a\\\\n]" .')
    folder = make_site("slow.example", index=f"<p>Write to hi@slow.example</p><p>{'a' * 5000}</p>")
    command("mine", folder, "--ontology", "slow.ttl")
    assert "the pattern of slow took over 2 s" in command.rows("status")[0]["reason"]
    assert command.rows("export")[0]["emails"] == ["hi@slow.example"]


def test_a_product_list_from_a_table(command, make_site, tmp_path):
    (tmp_path / "list.csv").write_text("My products\nKind;Specialization\ngrommet;GX-40\ngrommet;GX-50\n")
    command("mine", make_site("a.example", index="<p>The grommet GX-50 costs $3.20.</p>"), "--product-list", "list.csv")
    (product,) = command.rows("export")[0]["products"]
    assert (product["kind"], product["specialization"], product["price"]) == ("grommet", "GX-50", "3.20")


def test_a_functional_field_keeps_one_value_which_a_correction_replaces(command, make_site, tmp_path):
    declared = ':founded a m:Field, <http://www.w3.org/2002/07/owl#FunctionalProperty> ; m:pattern "19\\\\d\\\\d" .'
    (tmp_path / "one.ttl").write_text(PREFIXES + declared)
    command(
        "mine", make_site("a.example", index="<p>Tools since 1962, and lathes since 1980.</p>"), "--ontology", "one.ttl"
    )
    assert command.rows("export")[0]["founded"] == ["1962"]
    command("correct", "a.example", "founded", "1961")
    assert command.rows("export")[0]["founded"] == ["1961"]


def test_an_extension_can_be_removed(command, make_site):
    command("mine", make_site("wren.example", index=PLANT), "--ontology", EXAMPLE)
    assert command.rows("query", "certification(_, C)") == [{"C": "ISO 9001"}]
    assert "'certifications.ttl'" in command("extensions", "--remove", "other", exit_code=1).stderr
    assert command.rows("extensions", "--remove", "certifications.ttl") == []
    assert "certifications" not in command.rows("export")[0]
    assert "unknown predicate" in command("query", "certification(_, C)", exit_code=1).stderr
