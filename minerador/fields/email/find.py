"""Proposes e-mail addresses from links, text, markup and the scripts that hide them from harvesters."""

import html
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from urllib.parse import unquote

from minerador.fields.claim import Reading, snippet_around
from minerador.fields.email.value import decode_cloudflare, find_emails, find_spelt_emails
from minerador.fields.scanning import (
    Repeats,
    line_up_to,
    lines_matching,
    own_texts,
    shown_text,
    speaks_of_company,
    staff_texts,
)
from minerador.fields.unsigned import Claim
from minerador.page.lines import Line
from minerador.page.page import Page
from minerador.words import cues

CONFIDENCE = {"text": 0.85, "link": 0.8, "markup": 0.8, "spelt out": 0.8, "protected": 0.85, "script": 0.7}
MAX_PER_PAGE = 2_000
MAX_PIECES = 100
MAX_SCRIPT_LENGTH = 3_000

_AT_SIGN = re.compile("@")
_STRING = r"""'[^'\n]*'|"[^"\n]*\""""
_TERM = re.compile(rf"{_STRING}|[\w$]+")
_SUM = re.compile(rf"(?:(?<![\w$])([\w$]+) *(\+?)= *)?((?:{_TERM.pattern})(?:\s*\+\s*(?:{_TERM.pattern}))*+)")


def find(reading: Reading) -> Iterable[Claim]:
    repeats = Repeats()
    for page in reading.pages:
        yield from islice(_text_claims(page, repeats), MAX_PER_PAGE)
        yield from islice(_link_claims(page, repeats), MAX_PER_PAGE)
        yield from _protected_claims(page)
        # Cloaking plug-ins leave a notice for those without JavaScript.
        if speaks_of_company(page, reading) or "JavaScript" in page.text:
            yield from _coded_claims(page)
        for text in own_texts(page, reading, "email") + staff_texts(page, reading, "email"):
            for written in find_emails(text):
                yield Claim("emails", written.address, page, f"email: {text}", "markup", CONFIDENCE["markup"])


def _text_claims(page: Page, repeats: Repeats) -> Iterator[Claim]:
    spelt = {
        line.number: line
        for start, sign in _spelling_signs()
        if start in page.text
        for line in lines_matching(page, sign)
    }
    plain = lines_matching(page, _AT_SIGN)
    for method, lines, find in (("text", plain, find_emails), ("spelt out", spelt.values(), find_spelt_emails)):
        for line in lines:
            for start, end, address in () if repeats.is_spent((method, line.text), page) else find(line.text):
                snippet = snippet_around(line.text, start, end)
                yield Claim("emails", _without_label(address, line), page, snippet, method, CONFIDENCE[method], line)


def _without_label(address: str, line: Line) -> str:
    """In `<b>Email</b>sales@…` a style sheet sets the label apart, but the line has no space there."""
    for label in cues("email.label").written:
        rest = address.removeprefix(label)
        if rest != address and rest[0].isalnum():
            pieces = islice(line.element.itertext(), MAX_PIECES)
            return rest if any(piece.strip().lower().endswith(label) for piece in pieces) else address
    return address


@cache
def _spelling_signs() -> list[tuple[str, re.Pattern[str]]]:
    """Each with the text that it starts with, since a fixed text is found many times faster than a choice."""
    at, dot = (
        [form for word in cues(name).written for form in (word, word.upper())] for name in ("email.at", "email.dot")
    )
    enclosed = rf" ?(?:{'|'.join(at + dot)}|@) ?[\])}}>_]"
    signs = dict.fromkeys("[({<_", enclosed) | dict.fromkeys(
        (f" {word} " for word in dot), r"[a-zA-Z]{2,7}\b(?! [a-z])"
    )
    signs |= {"@": " ", "-": rf"(?<= -)(?:{'|'.join(at)})-"}
    return [(start, re.compile(re.escape(start) + rest)) for start, rest in signs.items()]


def _link_claims(page: Page, repeats: Repeats) -> Iterator[Claim]:
    links = [link for link in page.links if "@" in link.href or "%40" in link.href or "/email-protection#" in link.href]
    for link in repeats.first_links(links, page):
        if link.href[:7].lower() == "mailto:":
            shown = {written.address for written in find_emails(shown_text(link))}
            for written in find_emails(unquote(link.href[7:].partition("?")[0])):
                # When a link shows one address and opens another, the one that people proof-read wins.
                if not shown or any(address.endswith(written.address) for address in shown):
                    line = line_up_to(link, page)
                    yield Claim("emails", written.address, page, link.href, "link", CONFIDENCE["link"], line)
        elif "/email-protection#" in link.href and (address := decode_cloudflare(link.href.partition("#")[2])):
            yield Claim("emails", address, page, address, "protected", CONFIDENCE["protected"], line_up_to(link, page))


def _protected_claims(page: Page) -> Iterator[Claim]:
    if "[email protected]" in page.text:
        for element in page.root.iterfind(".//*[@data-cfemail]"):
            if address := decode_cloudflare(element.get("data-cfemail", "")):
                yield Claim("emails", address, page, address, "protected", CONFIDENCE["protected"])


def _coded_claims(page: Page) -> Iterator[Claim]:
    for element in page.elements("form") + page.elements("button"):
        target = element.get("action") or element.get("onclick") or ""
        for written in find_emails(target.partition("mailto:")[2].partition("?")[0]) if "mailto:" in target else ():
            yield Claim("emails", written.address, page, target, "link", CONFIDENCE["link"])
    for code in (script.text or "" for script in page.elements("script")):
        if len(code) <= MAX_SCRIPT_LENGTH and ("document.write" in code or "innerHTML" in code) and "mail" in code:
            for address in dict.fromkeys(w.address for text in _joined_strings(code) for w in find_emails(text)):
                yield Claim("emails", address, page, address, "script", CONFIDENCE["script"])


def _joined_strings(code: str) -> Iterator[str]:
    """The strings that a script makes by adding literals and variables. Nothing is run."""
    variables: dict[str, str] = {}
    texts: list[str] = []
    for name, adds, terms in _SUM.findall(code):
        parts = [term[1:-1] if term[0] in "'\"" else variables.get(term, " ") for term in _TERM.findall(terms)]
        text = html.unescape((variables.get(name, "") if adds else "") + "".join(parts))[:MAX_SCRIPT_LENGTH]
        if name:
            variables[name] = text
        else:
            texts.append(text)
    yield from texts
    yield from variables.values()
