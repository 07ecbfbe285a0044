import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minerador.page.dom import parse_html
from minerador.wrapper.mait.blocks import find_blocks
from minerador.wrapper.mait.pattern import LONGEST_BLOCK, Pattern, align
from minerador.wrapper.mait.tokens import tokenize
from minerador.wrapper.mait.values import split_values, usual_parts

JOBS = [
    ("Jun 8", "US-TN-Nashville", "Programmer Analyst", "Quillon"),
    ("Jun 7", "US-IL-Chicago", "Database Keeper", "Tarnwick Systems"),
    ("Jun 7", "US-CA", "Web Developer", "Osprey Staffing"),
    ("Jun 6", "US-CA-San Francisco", "Night Operator", "Bexley"),
]


def job(cells):
    return "<tr>" + "".join(f'<td><font face="Verdana">{cell}</font></td>' for cell in cells) + "</tr>"


def test_table_3_4():
    assert str(align(["CNERSKAFSCPS", "CNQCGKAFAQHS"])) == "CN(.*)KAF(.*)S"


def test_the_jobs_of_figure_3_9_have_six_attributes(values):
    found = values(f"<table>{''.join(map(job, JOBS))}</table>", "mait")
    assert found[0] == ["Jun 8", "US", "TN", "Nashville", "Programmer Analyst", "Quillon"]
    assert found[2] == ["Jun 7", "US", "CA", None, "Web Developer", "Osprey Staffing"]
    assert found[3][3] == "San Francisco"


def test_the_pattern_finds_a_block_that_the_classes_missed(values):
    html = f"<table>{''.join(map(job, JOBS))}</table><p>More</p><table>{job(JOBS[0])}</table>"
    assert len(find_blocks(parse_html(html))) == 4
    assert len(values(html, "mait")) == 5


def test_siblings_that_score_near_the_mean_are_blocks():
    plain = "<div><p>aaaaaaaaaa</p><p><b>bbbbb</b>bbbbb</p></div>"
    near, far = "<div><p>aaaaaaaaaa</p><span>bbbbbbbbbb</span></div>", "<div><p>ad</p></div>"
    blocks = find_blocks(parse_html(plain * 3 + far + near))
    assert [block.getparent().index(block) for block in blocks] == [0, 1, 2, 4]


def test_typed_tokens_stay_whole():
    [element] = parse_html("<p>Jun 8, 2011: $1,299.50 at www.a.example/b or x.y@a.example</p>").iter("p")
    expected = ["<p>", "Jun 8, 2011", ":", "$", "1,299.50", "at", "www.a.example/b", "or", "x.y@a.example", "</p>"]
    assert [token.code for token in tokenize(element, "p")] == expected


@pytest.mark.parametrize(
    ("text", "parts", "expected"),
    [
        ("US-TN-Nashville", 3, ["US", "TN", "Nashville"]),
        ("US-NC-Winston-Salem", 3, ["US", "NC", "Winston-Salem"]),
        ("http://a.example/x-y - 10 - Site", 3, ["http://a.example/x-y", "10", "Site"]),
        ("word, " * 11, 2, [("word, " * 11).strip(), None]),
    ],
)
def test_splitting(text, parts, expected):
    assert split_values(text, parts) == expected


def test_the_majority_sets_the_number_of_parts():
    assert usual_parts(["a-b-c", "a-b", "d-e-f", ""]) == 3


def test_a_near_miss_ends_at_once():
    # As a regular expression, this has more than 10**80 ways to fail.
    pattern = Pattern((*[("a",)] * 40, ("b",)))
    assert list(pattern.matches(["a"] * 5000)) == []


def test_an_overlong_block_is_left_out():
    assert str(align(["axb", "a" * (LONGEST_BLOCK + 1), "ayb"])) == "a(.*)b"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("abcd", max_size=8).map("<{}>".format), min_size=1, max_size=6))
def test_a_pattern_matches_each_block_it_came_from(blocks):
    pattern = align(blocks)
    assert all(re.fullmatch(str(pattern), block) for block in blocks)
    page = "noise<".join(blocks)
    matches = list(pattern.matches(page))
    assert [page[match.whole] for match in matches] == blocks
    for match, block in zip(matches, blocks, strict=True):
        lazy = re.fullmatch(str(pattern).replace("(.*)", "(.*?)"), block)
        assert tuple(page[group] for group in match.groups) == lazy.groups()
