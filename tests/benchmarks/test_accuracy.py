"""The accuracy tool, on a folder that a user could have checked."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

TOOL = Path(__file__).parents[2] / "benchmarks" / "accuracy"


def run(*arguments):
    return subprocess.run([sys.executable, TOOL, *arguments], capture_output=True, text=True)


@pytest.fixture
def labelled(make_site, tmp_path):
    def write(sites):
        for site, (text, _) in sites.items():
            make_site(site, index=f"<title>Larkfield Tools</title><p>{text}</p><p>We sell tools for every trade.</p>")
        rows = (json.dumps({"site": site, **labels}) for site, (_, labels) in sites.items())
        (tmp_path / "sites" / "gold.jsonl").write_text("\n".join(rows))
        return tmp_path / "sites"

    return write


def test_scores_are_averaged_over_the_sites_that_were_checked(labelled):
    folder = labelled(
        {
            "a.example": ("Write to sales@a.example", {"emails": ["sales@a.example", "unseen@a.example"]}),
            "b.example": ("Write to sales@b.example", {"emails": ["sales@b.example"]}),
            "c.example": ("Write to sales@c.example", {"emails": None}),
        }
    )
    done = run("score", folder, "--errors")
    assert done.stdout.splitlines()[1].split() == ["emails", "2", "1.000", "0.750", "0.857"]
    assert done.stderr == "a.example emails: wrong [] missed ['unseen@a.example']\n"


def test_a_fit_learns_what_the_labels_teach_and_idle_signs_are_named(labelled):
    sites = {f"right{n}.example": (f"Our company was founded in 19{n}.", {"founded": 1900 + n}) for n in range(50, 90)}
    sites |= {f"wrong{n}.example": (f"Quality since 19{n}", {"founded": 0}) for n in range(50, 90)}
    folder = labelled(sites)
    fit = run("fit", folder).stdout
    today, fitted = map(float, re.findall(r"F1 ([\d.]+)", fit))
    assert today < 0.7 and fitted == 1 and "a gain" in fit
    signs = run("signs", folder).stdout
    assert re.search(r"after_since +40 seen.*earns nothing", signs)
    assert re.search(r"in_markup +0 seen.*not seen", signs)
    assert not re.search(r"founding_word.*earns nothing", signs)


def test_a_site_without_pages_is_named_with_its_line(tmp_path):
    (tmp_path / "gold.jsonl").write_text('\n{"site": "gone.example"}')
    done = run("score", tmp_path)
    assert done.returncode == 1 and "line 2: there is no folder" in done.stderr
