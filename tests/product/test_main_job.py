import json
import re

from lxml import etree

import minerador

HOSTILE = 'O\'Brien \\ "Sons"). halt. %'


def test_the_demo_crawls_shows_and_gives_the_thesis_answer(command):
    output = command("demo").stdout
    assert output.count("\nSite ") == 11
    assert re.search(r"Harbor Tire.*Midway City +49\b", output)
    assert "Ridgeline Wheel" in output and not re.search("Ridgeline.*Pasadena +63", output)
    assert "from 3 suppliers, delivery included" in output and "over the best single supplier, cornerpantry" in output


def test_the_example_sites_are_read_right(example_kb):
    found = {c.site.partition(".")[0]: (c.industry, c.addresses[0].city, c.phones[:1]) for c in example_kb.companies()}
    assert found == {
        "bramblewoodcomputers": ("computers", "Leeds", ("+441134960321",)),
        "harbortire": ("automotive", "Midway City", ("+17145550142",)),
        "kestrelvalve": ("machinery", "Toledo", ("+14195550150",)),
        "larkspurdental": ("health", "Dayton", ("+19375550118",)),
        "padariatrigodourado": ("food", "Belo Horizonte", ("+553132260170",)),
        "pneusboavista": ("automotive", "São Carlos", ("+551633710142",)),
        "ridgelinewheel": ("automotive", "Pasadena", ("+16265550177",)),
        "tecidosserraazul": ("apparel", "Blumenau", ("+554733230155",)),
    }


def test_every_mined_value_has_its_evidence(example_kb):
    for company in example_kb.companies():
        evidence = {(entry.field, entry.value): entry for entry in company.evidence}
        for field in (field for field in example_kb.ontology.fields if field.extractor):
            for value in company.values_of(field.name):
                entry = evidence[field.name, str(value)]
                assert entry.page.startswith(f"http://{company.site}/")
                assert entry.snippet and entry.method and entry.fetched_at and 0 < entry.confidence <= 1


def test_show_gives_the_evidence(example_kb, command):
    assert re.search(
        r"Faxes +\+17145550143\n.*contact.html.*\n.*\(714\) 555-0143", command("show", "harbortire.example").stdout
    )


def test_bad_pages_cost_only_themselves_and_a_hostile_name_stays_text(command, make_site, tmp_path):
    markup = json.dumps({"@type": "Organization", "name": HOSTILE, "url": "http://obrien.example/"})
    index = f'<script type="application/ld+json">{markup}</script><p>Write to hi@obrien.example for our plumbing.</p>'
    command("mine", make_site("obrien.example", index=index, empty="", binary=bytes(range(256)), broken="<p <<a </"))
    assert command.rows("export")[0]["emails"] == ["hi@obrien.example"]
    assert etree.fromstring(command("export", "--format", "xml").stdout.encode()).findtext(".//nomeEmpresa") == HOSTILE
    assert command.rows("query", "company_name(_, N)") == [{"N": HOSTILE}]


def test_the_python_api(make_site, tmp_path):
    folder = make_site("a.example", index="<p>Visit our shop at 2150 Heron Lake Dr, Dayton, OH 45419.</p>")
    base = minerador.mine([folder], kb=tmp_path / "kb")
    assert [company.addresses[0].city for company in base.companies()] == ["Dayton"]
    assert [row["Site"] for row in base.query("city(Site, City)", City="Dayton")] == ["a.example"]
    assert all(getattr(minerador, name).__name__ == name for name in minerador.__all__)
    base.close()


def test_exit_codes(command):
    assert "name a SOURCE" in command("mine", exit_code=2).stderr
    assert "there is no file missing.csv" in command("mine", "missing.csv", exit_code=1).stderr


def test_the_version_is_printed(command):
    assert re.fullmatch(r"minerador \d+\.\d+\.\d+\n", command("--version").stdout)
