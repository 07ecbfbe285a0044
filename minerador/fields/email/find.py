"""Proposes e-mail addresses from links, text, markup and the scripts that hide them from harvesters."""

import html
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from urllib.parse import unquote

from minerador.fields.claim import Claim, Reading, snippet_around
from minerador.fields.email.value import decode_cloudflare, find_emails, find_spelt_emails
from minerador.fields.own_markup import own_texts
from minerador.fields.page_topics import company_pages
from minerador.fields.scanning import line_up_to, links_with, mail_lines, places_of, shown_text, texts_with
from minerador.fields.weights import Signs
from minerador.page.lines import Line
from minerador.page.page import Page
from minerador.words import cues

MAX_PIECES = 100
MAX_SCRIPT_LENGTH = 3_000

_MAIL_LINK = re.compile("@|%40|/email-protection#")
_STRING = r"""'[^'\n]*'|"[^"\n]*\""""
_TERM = re.compile(rf"{_STRING}|[\w$]+")
_SUM = re.compile(rf"(?:(?<![\w$])([\w$]+) *(\+?)= *)?((?:{_TERM.pattern})(?:\s*\+\s*(?:{_TERM.pattern}))*+)")


def find(reading: Reading) -> Iterator[Claim]:
    yield from _in_text(reading)
    yield from _in_links(reading)
    named = reading.once(company_pages)
    for page in reading.pages:
        if "[email protected]" in page.text:
            yield from _behind_cloudflare(page)
        # Cloaking plug-ins leave a notice for those without JavaScript.
        if page in named or "JavaScript" in page.text:
            yield from _in_code(page)
    for page, text in own_texts(reading, "email"):
        for written in find_emails(text):
            yield Claim("emails", written.address, page, f"email: {text}", "markup", Signs("email", in_markup=True))


def _in_text(reading: Reading) -> Iterator[Claim]:
    plain = reading.once(mail_lines)
    spelt = places_of(
        reading,
        {text for sign in _spelling_signs() for text in texts_with(reading, sign)},
        "spelt-out e-mail addresses",
    )
    for method, lines, find_in in (("text", plain, find_emails), ("spelt out", spelt, find_spelt_emails)):
        for page, line, is_repeated in lines:
            for start, end, address in find_in(line.text):
                signs = Signs("email", in_text=True, on_several_pages=is_repeated)
                snippet = snippet_around(line.text, start, end)
                yield Claim("emails", _without_label(address, line), page, snippet, method, signs, line)


def _without_label(address: str, line: Line) -> str:
    """In `<b>Email</b>sales@…` a style sheet sets the label apart, but the line has no space there."""
    for label in cues("email.label").written:
        rest = address.removeprefix(label)
        if rest != address and rest[0].isalnum():
            pieces = islice(line.element.itertext(), MAX_PIECES)
            return rest if any(piece.strip().lower().endswith(label) for piece in pieces) else address
    return address


@cache
def _spelling_signs() -> list[re.Pattern[str]]:
    """Several patterns, since `re` skips quickly to a known first character but not to a choice of branches."""
    at, dot = ("|".join(f"{word}|{word.upper()}" for word in cues(name).written) for name in ("email.at", "email.dot"))
    enclosed = rf"[\[({{<_-] ?(?:{at}|{dot}|@) ?(?:[\])}}>_]|- )"
    return [re.compile(sign) for sign in (enclosed, "@ ", rf" (?:{dot}) [a-zA-Z]{{2,7}}\b(?! [a-z])")]


def _in_links(reading: Reading) -> Iterator[Claim]:
    for page, link, pages in links_with(reading, _MAIL_LINK):
        signs, line = Signs("email", in_link=True, on_several_pages=pages > 1), line_up_to(link, page)
        if link.href[:7].lower() == "mailto:":
            shown = {written.address for written in find_emails(shown_text(link))}
            for written in find_emails(unquote(link.href[7:].partition("?")[0])):
                # When a link shows one address and opens another, the one that people proof-read wins.
                differs = shown and not any(address.endswith(written.address) for address in shown)
                refusal = "its link shows another address" if differs else None
                yield Claim("emails", written.address, page, link.href, "link", signs, line, refusal)
        elif "/email-protection#" in link.href and (address := decode_cloudflare(link.href.partition("#")[2])):
            yield Claim("emails", address, page, address, "protected", signs, line)


def _behind_cloudflare(page: Page) -> Iterator[Claim]:
    for element in page.root.iterfind(".//*[@data-cfemail]"):
        if address := decode_cloudflare(element.get("data-cfemail", "")):
            yield Claim("emails", address, page, address, "protected", Signs("email", in_text=True))


def _in_code(page: Page) -> Iterator[Claim]:
    for element in page.elements("form") + page.elements("button"):
        target = element.get("action") or element.get("onclick") or ""
        for written in find_emails(target.partition("mailto:")[2].partition("?")[0]) if "mailto:" in target else ():
            yield Claim("emails", written.address, page, target, "link", Signs("email", in_link=True))
    for code in (script.text or "" for script in page.elements("script")):
        if len(code) <= MAX_SCRIPT_LENGTH and ("document.write" in code or "innerHTML" in code) and "mail" in code:
            for address in dict.fromkeys(w.address for text in _joined_strings(code) for w in find_emails(text)):
                yield Claim("emails", address, page, address, "script", Signs("email", in_script=True))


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
