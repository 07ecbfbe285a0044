"""Runs the manual's examples: each `sh` and `python` block, in order, in one folder for each page."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import minerador
from minerador.cli import app

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNNERS = {"sh": ["bash", "-euc"], "python": [sys.executable, "-c"]}


def blocks(page):
    found = re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
    return [(language, code) for language, code in found if language in RUNNERS]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_the_examples_run(page, example_kb, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copytree(example_kb.path, tmp_path / "minerador-demo")
    if page.name == "buying.md":
        shutil.rmtree(example_kb.path)
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    output = ""
    for language, code in blocks(page):
        if code.startswith(">>>"):
            assert (
                not doctest.DocTestRunner()
                .run(doctest.DocTestParser().get_doctest(code, {}, page.name, None, 0))
                .failed
            )
            continue
        done = subprocess.run([*RUNNERS[language], code], cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, code + done.stderr
        output += done.stdout
    if page.name == "buying.md":
        assert re.search(r"Ridgeline.* 40\.90.*\n.*Harbor.* 49\.00", output)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_every_command_and_public_name_is_documented():
    commands, api = ((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("commands.md", "python.md"))
    assert [name for name in typer.main.get_command(app).commands if not re.search(f"`{name}[ `]", commands)] == []
    methods = [name for name in dir(minerador.KnowledgeBase) if not name.startswith("_")]
    assert [name for name in [*minerador.__all__, *methods] if not re.search(f"`{name}[(`]", api)] == []
