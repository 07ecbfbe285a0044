import encodings.aliases
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minerador.page.lines import text_of
from minerador.page.page import MAX_PAGE_BYTES, Page
from minerador.text import xml_safe


def page(body, content_type=""):
    return Page("http://a.example/x/", body if isinstance(body, bytes) else body.encode(), content_type)


def lines(body, content_type=""):
    return [line.text for line in page(body, content_type).lines]


def test_text_after_the_end_of_the_document_is_kept():
    assert lines("<html><body><p>One</p></body></HTML><p>12 Dock Ave</p>") == ["One", "12 Dock Ave"]


@pytest.mark.parametrize("tag", ["font", "div", "x-card"])
@pytest.mark.parametrize("depth", [400, 3000, 50_000])
def test_deep_nesting_keeps_the_footer(tag, depth):
    assert lines(f"<p>Top</p>{f'<{tag}>' * depth}<p>12 Dock Ave</p><script>hidden</script>") == ["Top", "12 Dock Ave"]


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"\x89PNG\r\n" + bytes(range(256)), "not text"),
        (bytes(range(256)) * 8, "not text"),
        (b"<!-- only a comment -->", None),
        (b" " * (MAX_PAGE_BYTES + 1), "larger than 10 MB"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_an_unreadable_page_says_why_and_reads_as_nothing(body, problem):
    read = page(body)
    assert (read.problem, read.lines, read.items, read.title) == (problem, [], [], "")


def test_a_page_at_the_size_limit_is_read():
    assert lines(b" " * (MAX_PAGE_BYTES - 3) + b"end") == ["end"]


@pytest.mark.parametrize(
    ("prefix", "encoding", "content_type"),
    [
        ("", "latin-1", ""),
        ("", "utf-8", "text/html; charset=iso-8859-1"),
        ("", "utf-16", "text/html; charset=utf-8"),
        ("", "latin-1", "text/html; charset=hex"),
        ('<meta charset="utf-8">', "latin-1", ""),
        ('<meta charset="iso-8859-1">', "utf-8", ""),
        ('<meta charset="hex">', "latin-1", ""),
        ('<?xml version="1.0" encoding="ISO-8859-1"?>', "latin-1", ""),
        ("", "utf-8-sig", ""),
        ("", "utf-16", ""),
        ("", "utf-16-le", ""),
        ("", "utf-16-be", ""),
    ],
)
def test_encodings(prefix, encoding, content_type):
    assert lines(f"{prefix}<p>Confecções São João</p>".encode(encoding), content_type) == ["Confecções São João"]


def test_a_declared_legacy_encoding_is_used():
    assert lines('<meta charset="windows-1251"><p>Шины</p>'.encode("cp1251")) == ["Шины"]
    assert lines('<meta charset="iso-8859-15"><p>25,00 €</p>'.encode("iso-8859-15")) == ["25,00 €"]


def test_one_damaged_byte_does_not_garble_a_utf8_page():
    assert lines("<p>Confecções São João</p><p>".encode() + b"\xe9")[0] == "Confecções São João"


def test_a_stray_byte_does_not_garble_a_page_that_is_served_as_utf8():
    body = "<p>Confecções São João</p>".encode() + b"<p>\xa9 2020</p>"
    assert lines(body, "text/html; charset=utf-8")[0] == "Confecções São João"


@pytest.mark.parametrize(
    ("text", "charset"),
    [("Città", "iso-8859-1"), ("25,00 €", "iso-8859-15"), ("Łódź", "iso-8859-2"), ("Шины", "koi8-r"), ("港区", "sjis")],
)
def test_the_servers_charset_is_used(text, charset):
    assert lines(f"<p>{text}</p>".encode(charset), f"text/html; charset={charset}") == [text]


def test_any_charset_that_a_server_names_gives_a_page():
    for charset in {*encodings.aliases.aliases, *encodings.aliases.aliases.values()}:
        for name in {charset, charset.replace("_", "-")}:
            assert lines("<p>Dock Ave</p>", f"text/html; charset={name}") == ["Dock Ave"], name


def test_odd_spaces_and_forbidden_characters_go():
    assert lines("<p>555\u200b-0142\xa0&nbsp;ext\x01.&#xFFFE; 2</p>") == ["555-0142 ext. 2"]
    assert lines("<p>55\u200d5 می\u200cخرم</p>") == ["555 می\u200cخرم"]


def test_comments_templates_and_decoys_are_not_text():
    body = '<p>a<!-- 1 -->b<span style="display: none">2</span>c</p><template><p>3</p></template><select><option>4'
    assert lines(body) == ["abc"]


def test_a_value_split_over_inline_tags_is_whole_and_neighbours_stay_apart():
    assert lines("<p>(714) <b>555</b>-<span>01</span><span>42</span></p>") == ["(714) 555-0142"]
    assert lines("<p><span>a@b.example</span><span>Phone</span><a href=1>x</a><a href=2>y</a>") == [
        "a@b.example Phonex y"
    ]


def test_lines_know_their_block_and_links_their_line():
    read = page('<table><tr><td>A<br>B</td><td><a href="../c"><b>C</b> D</a> D</td></tr></table><pre>E\nF</pre>')
    assert [(line.text, line.element.tag) for line in read.lines][1:4] == [("B", "td"), ("C D D", "td"), ("E", "pre")]
    assert [(link.text, link.line, read.resolve(link.href)) for link in read.links] == [
        ("C D", 2, "http://a.example/c")
    ]
    assert read.resolve("http://[") is None


@pytest.mark.parametrize(
    "block",
    [
        '{"@type": "Store", "name": "The \\"Best\\" Shop"};',
        '{"@type": "Store", "name": "The "Best" Shop"}',
        '//<![CDATA[\n{"@graph": [{"@type": ["schema:Store"], "name": "The &quot;Best&quot; Shop",}]}\n//]]>',
    ],
)
def test_json_ld_is_mended_and_a_hopeless_block_costs_only_itself(block):
    scripts = "".join(f'<script type="application/ld+json">{text}</script>' for text in ("{no", "[" * 9000, block))
    assert [(item.types, item.text("name")) for item in page(scripts).items if item.types] == [
        (("Store",), 'The "Best" Shop')
    ]


def test_microdata_nests():
    product, offer = page(
        '<div itemscope itemtype="http://schema.org/Product"><a itemprop="name" href="/p">Tyre</a>'
        '<p itemprop="offers" itemscope itemtype="http://schema.org/Offer"><meta itemprop="price" content="1.50">'
    ).items
    assert (product.text("name"), product.children("offers"), offer.text("price")) == ("Tyre", [offer], "1.50")


@pytest.mark.parametrize(("size", "value"), [(100, "a" * 100), (101, None)])
def test_a_microdata_value_has_a_limit(size, value):
    assert page(f'<div itemscope><p itemprop="name">{"<i>a</i>" * size}').items[0].text("name") == value


def test_a_json_ld_block_has_a_limit():
    assert len(page(f'<script type="application/ld+json">{"{}" * 11}</script>').items) == 10


def test_a_parsed_page_can_be_pickled():
    read = page("<p>a</p>")
    assert read.text == pickle.loads(pickle.dumps(read)).text == "a"


FRAGMENTS = ["<p>", "</p>", "<b>", "<td>", "<a href=x>", "</html>", "<!--", "-->", "<br>", "<i itemscope itemprop=a>"]


@given(
    st.lists(st.sampled_from(FRAGMENTS).map(str.encode) | st.binary(max_size=8) | st.text(max_size=8).map(str.encode))
)
def test_any_bytes_give_clean_lines(pieces):
    read = page(b"".join(pieces))
    for number, line in enumerate(read.lines):
        assert line.number == number
        assert line.text and line.text == xml_safe(" ".join(line.text.split()))
    assert text_of(read.root) == read.text.replace("\n", " ")
    assert all(item.syntax == "microdata" for item in read.items)
