"""Proposes phones, faxes and WhatsApp numbers from text, links and markup."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple
from urllib.parse import unquote

from rapidfuzz.distance import OSA

from minerador.fields.claim import Reading, snippet_around
from minerador.fields.phone.kinds import Kind, kinds_of
from minerador.fields.phone.text import PhoneFinder, Shape, Written
from minerador.fields.phone.value import Phone, area_code
from minerador.fields.scanning import (
    Repeats,
    line_up_to,
    numbered_lines,
    own_texts,
    shown_text,
    speaks_of_company,
    staff_texts,
)
from minerador.fields.unsigned import Claim
from minerador.page.lines import Line, Link
from minerador.page.page import Page

LINES_SHARING_AREA = 3
LINK_CONFIDENCE = 0.8
SCRIPT_CONFIDENCE = 0.65
MARKUP_CONFIDENCE = 0.8
UNASSIGNED_PENALTY = 0.32
CONFIDENCE = {
    # The shape of the number: (with a cue, without one).
    Shape.INTERNATIONAL: (0.93, 0.8),
    Shape.USUAL: (0.92, 0.72),
    Shape.ODD: (0.85, 0.35),
    Shape.UNASSIGNED: (0.6, 0.3),
    Shape.UNASSIGNED_WITH_AREA: (0.7, 0.55),
    Shape.LOCAL: (0.7, 0.3),
    Shape.SUFFIX: (0.7, 0.55),
}

_ENDS_IN_AREA_CODE = re.compile(r"\(0?\d{2,3}\)$")
_SCHEMES = frozenset(form for start in ("tel", "cal", "sms", "fax") for form in (start, start.title(), start.upper()))
_DIAL_LINK = re.compile(r"(tel|callto|sms|fax):/*([^?;,]*)", re.I)
_WHATSAPP_LINK = re.compile(
    r"(?:wa\.me/(?:c/)?|(?:wa\.me/|whatsapp(?:\.com/|://))(?:send/?)?\?(?:[^#]{0,500}&)?phone=)([+\d ()-]{8,25})", re.I
)
_CHAT_WIDGET = re.compile(r"whatsapp|joinchat|wapp|ctc_chat", re.I)
_WIDGET_NUMBER = re.compile(r'(?:^|"(?:telephone|phone|number)": ?")\+?(\d{8,15})\b')
_WIDGET_SETTINGS = ("data-settings", "data-phone", "data-number")


class _Sighting(NamedTuple):
    page: Page
    line: Line
    written: Written
    kind: Kind

    @property
    def text(self) -> str:
        return self.line.text[self.written.start : self.written.end]


def find(reading: Reading) -> Iterable[Claim]:
    finder = PhoneFinder(reading.country)
    repeats = Repeats()
    sightings = list(_sightings(reading, finder, repeats))
    yield from _text_claims(sightings, finder)
    has_chat = False
    for page in reading.pages:
        linked = list(_link_claims(page, finder, repeats))
        yield from linked
        has_chat = has_chat or any(claim.field == "whatsapp" for claim in linked)
        if not has_chat and speaks_of_company(page, reading):
            yield from _script_claims(page, finder, is_home=page is reading.pages[0])
        yield from _markup_claims(page, reading, finder, repeats)


def _sightings(reading: Reading, finder: PhoneFinder, repeats: Repeats) -> Iterator[_Sighting]:
    kinds: dict[tuple[str, str], list[Kind]] = {}
    for page in reading.pages:
        for line in numbered_lines(page, reading.site):
            above = page.lines[line.number - 1].text if line.number else ""
            if repeats.is_spent(place := (above, line.text), page):
                continue
            if _ENDS_IN_AREA_CODE.search(above[-6:]) and line.text[0].isdigit():
                line = line._replace(text=f"{above[-100:]} {line.text}")
            numbers = finder.find(line.text)
            if place not in kinds:
                kinds[place] = kinds_of(numbers, line, page) if numbers else []
            for written, kind in zip(numbers, kinds[place], strict=True):
                if kind is not Kind.OTHER or line.text[written.start] == "+":
                    yield _Sighting(page, line, written, Kind.NONE if kind is Kind.OTHER else kind)


def _text_claims(sightings: list[_Sighting], finder: PhoneFinder) -> Iterator[Claim]:
    usual = _in_usual_area(sightings) if any(not s.written.phone and s.kind for s in sightings) else None
    last: _Sighting | None = None
    for sighting in sightings:
        page, line, written, kind = sighting
        phone = written.phone
        near = last if last and last.page is page and line.number - last.line.number <= LINES_SHARING_AREA else None
        if phone:
            last = sighting
        elif near and near.written.phone:
            phone = finder.with_area_of(near.written.phone, sighting.text)
        if not phone and kind and usual:
            phone = finder.with_area_of(usual, sighting.text)
        if phone:
            follows_number = written.shape is Shape.LOCAL and near is not None and _continues(near, sighting)
            confidence = CONFIDENCE[written.shape][0 if kind or follows_number else 1]
            snippet = snippet_around(line.text, written.start, written.end)
            yield from _claims(phone, kind, page, snippet, "text", confidence, line)


def _continues(first: _Sighting, second: _Sighting) -> bool:
    """Whether two numbers share a line, or the second stands alone just under the first."""
    is_under = second.line.number == first.line.number + 1 and second.text == second.line.text
    return first.line is second.line or (is_under and first.line.element is second.line.element)


def _in_usual_area(sightings: list[_Sighting]) -> Phone | None:
    """A number in the area where most of the site's numbers are, if there is such an area."""
    phones = dict.fromkeys(s.written.phone for s in sightings if s.written.phone and s.written.phone.assigned)
    areas = {phone: area for phone in phones if (area := area_code(phone))}
    for area, count in Counter(areas.values()).most_common(1):
        if count > len(areas) / 2:
            return next(phone for phone in areas if areas[phone] == area)
    return None


def _link_claims(page: Page, finder: PhoneFinder, repeats: Repeats) -> Iterator[Claim]:
    links = [link for link in page.links if "wa.me" in link.href or "hatsapp" in link.href or link.href[:3] in _SCHEMES]
    for link in repeats.first_links(links, page):
        if dial := _DIAL_LINK.match(link.href):
            kind = Kind.FAX if dial[1].lower() == "fax" else Kind.NONE
            phone = _as_shown(_dialled(unquote(dial[2]), finder), link, page, finder)
        elif chat := _WHATSAPP_LINK.search(unquote(link.href)):
            kind, phone = Kind.WHATSAPP, _dialled("+" + chat[1].strip("+ "), finder)
        else:
            continue
        if phone:
            # WhatsApp still knows Brazilian mobiles by their old numbers, which lack a digit.
            penalty = 0 if phone.assigned else UNASSIGNED_PENALTY / 2 if kind is Kind.WHATSAPP else UNASSIGNED_PENALTY
            confidence = LINK_CONFIDENCE - penalty
            yield from _claims(phone, kind, page, link.href, "link", confidence, line_up_to(link, page))


def _script_claims(page: Page, finder: PhoneFinder, *, is_home: bool) -> Iterator[Claim]:
    """Order forms and buttons often open WhatsApp from a script, with no link. A chat widget is on every page."""
    for chat in filter(None, chain(_chats_in_code(page), _chats_of_widgets(page) if is_home else ())):
        if phone := _dialled("+" + chat[1].strip("+ "), finder):
            yield from _claims(phone, Kind.WHATSAPP, page, chat[0], "script", SCRIPT_CONFIDENCE)


def _chats_in_code(page: Page) -> Iterator[re.Match[str] | None]:
    if "wa.me/" in page.source or "whatsapp.com/send" in page.source:
        for script in page.elements("script"):
            if not script.get("type", "").endswith("json"):
                yield _WHATSAPP_LINK.search(script.text or "")
        for element in page.root.iterfind(".//*[@onclick]"):
            yield _WHATSAPP_LINK.search(element.get("onclick", ""))


def _chats_of_widgets(page: Page) -> Iterator[re.Match[str] | None]:
    for name in _WIDGET_SETTINGS:
        for element in page.root.iterfind(f".//*[@{name}]") if name in page.source else ():
            if _CHAT_WIDGET.search(f"{element.get('class')} {element.get('id')}"):
                yield _WIDGET_NUMBER.search(element.get(name, ""))


def _dialled(text: str, finder: PhoneFinder) -> Phone | None:
    """Links often have a plus sign and no country code, or the reverse."""
    if known := finder.known.get("".join(filter(str.isdigit, text))):
        return known
    as_written = finder.read(text)
    if as_written and as_written.assigned and "+" not in text:
        return as_written
    bare = text.strip("+ ")
    home, abroad = finder.read(bare), finder.read(f"+{bare}")
    assigned = [phone for phone in (abroad, home) if phone and phone.assigned]
    # "+6232267704" is a number in Indonesia, but on a Brazilian site it is far likelier one in Goiânia.
    if home in assigned and home and home.national == re.sub(r"\D", "", bare):
        return home
    return assigned[0] if assigned else as_written or home


def _as_shown(dialled: Phone | None, link: Link, page: Page, finder: PhoneFinder) -> Phone | None:
    """The number of a link; None if the page shows another in its place. People proof-read what they see."""
    if dialled is None:
        return None
    if text := shown_text(link):
        numbers = finder.find(text)
        if shown := [written.phone for written in numbers if written.phone]:
            return dialled if dialled in shown else None
        return finder.with_area_of(dialled, text[numbers[0].start : numbers[0].end]) or dialled if numbers else dialled
    lines = page.lines[link.line : link.line + 1]
    beside = [written.phone.e164 for line in lines for written in finder.find(line.text[:100]) if written.phone]
    return None if min((OSA.distance(dialled.e164, number) for number in beside), default=0) == 1 else dialled


def _markup_claims(page: Page, reading: Reading, finder: PhoneFinder, repeats: Repeats) -> Iterator[Claim]:
    for name, kind in (("telephone", Kind.NONE), ("faxNumber", Kind.FAX)):
        for text in own_texts(page, reading, name) + staff_texts(page, reading, name):
            for written in () if repeats.is_spent((name, text), page) else finder.find(text[:200]):
                if written.phone:
                    confidence = MARKUP_CONFIDENCE - (0 if written.phone.assigned else UNASSIGNED_PENALTY / 2)
                    yield from _claims(written.phone, kind, page, f"{name}: {text}", "markup", confidence)


def _claims(
    phone: Phone, kind: Kind, page: Page, snippet: str, method: str, confidence: float, line: Line | None = None
) -> Iterator[Claim]:
    """One claim for each field that a number of this kind fills. A WhatsApp number is a phone too."""
    if phone.is_placeholder:
        return
    for field in _fields_of(kind):
        yield Claim(field, phone.e164, page, snippet, method, confidence, line)


@cache
def _fields_of(kind: Kind) -> list[str]:
    wanted = {"phones": kind is not Kind.FAX, "faxes": Kind.FAX in kind, "whatsapp": Kind.WHATSAPP in kind}
    return [field for field in wanted if wanted[field]]
