import json
from contextlib import closing

import pytest
from typer.testing import CliRunner

from minerador.cli import app
from minerador.knowledge_base import mine
from minerador.store.store import Store

KOMBUCHA = "We keep the scoby and the kefir for you. Scoby hotel, scoby starter, kefir grains and jun. Hotel rooms"
SITES = {
    "crumb.example": "We bake the bread, cakes and pastries for you in our bakery. Sourdough bread and croissants.",
    "loaf.example": "Our bakery has the bread and cakes that you love, with sourdough, muffins and pastries.",
    "torque.example": "We repair the brakes, clutch and engine of your car. Tyres and exhaust for every car.",
    "piston.example": "Your car is safe with our mechanics for brakes, engine, clutch and gearbox repair.",
    "scoby.example": f"{KOMBUCHA} for a scoby, with a suite of jars.",
    "jun.example": f"{KOMBUCHA} for cultures, and a guest suite of crocks.",
}


@pytest.fixture
def write_site(tmp_path):
    def write(name, text):
        (tmp_path / "sites" / name).mkdir(parents=True)
        (tmp_path / "sites" / name / "index.html").write_text(f"<html><body><p>{text}</p></body></html>")
        return tmp_path / "sites" / name

    return write


@pytest.fixture
def store(tmp_path, write_site):
    mine([write_site(name, text) for name, text in SITES.items()], kb=tmp_path / "kb", workers=1).close()
    with closing(Store(tmp_path / "kb")) as opened:
        yield opened


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in the test's folder, and gives its rows if it writes JSON Lines, else its result."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments):
        result = CliRunner().invoke(app, [*arguments, "--kb", "kb"], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return list(map(json.loads, result.stdout.splitlines())) if "jsonl" in arguments else result

    return invoke
