"""Proposes phones, faxes and WhatsApp numbers from text, links and markup."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from minerador.extract.claim import Claim, Reading, snippet_around
from minerador.extract.phones.kinds import Kind, kinds_of
from minerador.extract.scanning import line_up_to, lines_matching, own_texts, shown_text
from minerador.page.lines import Line, Link
from minerador.page.page import Page
from minerador.values.phone import Phone, area_code
from minerador.values.phone_text import SIGN, PhoneFinder, Shape, Written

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
_DIAL_LINK = re.compile(r"(tel|callto|sms|fax):/*([^?;,]*)", re.I)
_WHATSAPP_LINK = re.compile(r"(?:wa\.me/|whatsapp(?:\.com/|://)send/?\?(?:[^#]{0,500}&)?phone=)([+\d ()-]{8,25})", re.I)


class _Sighting(NamedTuple):
    page: Page
    line: Line
    written: Written
    kind: Kind

    @property
    def text(self) -> str:
        return self.line.text[self.written.start : self.written.end]


def propose(reading: Reading) -> Iterable[Claim]:
    finder = PhoneFinder(reading.country)
    sightings = [sighting for page in reading.pages for sighting in _sightings(page, finder)]
    yield from _text_claims(sightings, finder)
    for page in reading.pages:
        linked = list(_link_claims(page, finder))
        yield from linked
        if not any(claim.field == "whatsapp" for claim in linked):
            yield from _script_claims(page, finder)
        yield from _markup_claims(page, reading, finder)


def _sightings(page: Page, finder: PhoneFinder) -> Iterator[_Sighting]:
    for line in lines_matching(page, SIGN):
        above = page.lines[line.number - 1].text if line.number else ""
        if _ENDS_IN_AREA_CODE.search(above[-6:]) and line.text[0].isdigit():
            line = line._replace(text=f"{above[-100:]} {line.text}")
        if numbers := finder.find(line.text):
            for written, kind in zip(numbers, kinds_of(numbers, line, page), strict=True):
                if kind is not Kind.OTHER or line.text[written.start] == "+":
                    yield _Sighting(page, line, written, kind & ~Kind.OTHER)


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
            follows_number = written.shape is Shape.LOCAL and near is not None and near.line is line
            confidence = CONFIDENCE[written.shape][0 if kind or follows_number else 1]
            snippet = snippet_around(line.text, written.start, written.end)
            yield from _claims(phone, kind, page, snippet, "text", confidence, line)


def _in_usual_area(sightings: list[_Sighting]) -> Phone | None:
    """A number in the area where most of the site's numbers are, if there is such an area."""
    phones = dict.fromkeys(s.written.phone for s in sightings if s.written.phone and s.written.phone.assigned)
    areas = {phone: area for phone in phones if (area := area_code(phone))}
    for area, count in Counter(areas.values()).most_common(1):
        if count > len(areas) / 2:
            return next(phone for phone in areas if areas[phone] == area)
    return None


def _link_claims(page: Page, finder: PhoneFinder) -> Iterator[Claim]:
    seen: set[str] = set()
    for link in page.links:
        if link.href in seen:
            continue
        seen.add(link.href)
        if dial := _DIAL_LINK.match(link.href):
            kind = Kind.FAX if dial[1].lower() == "fax" else Kind.NONE
            phone = _dialled(unquote(dial[2]), finder)
        elif ("wa.me" in link.href or "hatsapp" in link.href) and (chat := _WHATSAPP_LINK.search(unquote(link.href))):
            kind, phone = Kind.WHATSAPP, _dialled("+" + chat[1].strip("+ "), finder)
        else:
            continue
        if phone and (kind is Kind.WHATSAPP or not _contradicted(phone, link, finder)):
            # WhatsApp still knows Brazilian mobiles by their old numbers, which lack a digit.
            penalty = 0 if phone.assigned else UNASSIGNED_PENALTY / 2 if kind is Kind.WHATSAPP else UNASSIGNED_PENALTY
            confidence = LINK_CONFIDENCE - penalty
            yield from _claims(phone, kind, page, link.href, "link", confidence, line_up_to(link, page))


def _script_claims(page: Page, finder: PhoneFinder) -> Iterator[Claim]:
    """Order forms and buttons often open WhatsApp from a script, with no link."""
    if "wa.me/" not in page.source and "whatsapp.com/send" not in page.source:
        return
    scripts = [script.text or "" for script in page.root.iter("script") if not script.get("type", "").endswith("json")]
    handlers = [element.get("onclick", "") for element in page.root.iterfind(".//*[@onclick]")]
    for code in scripts + handlers:
        if (chat := _WHATSAPP_LINK.search(code)) and (phone := _dialled("+" + chat[1].strip("+ "), finder)):
            yield from _claims(phone, Kind.WHATSAPP, page, chat[0], "script", SCRIPT_CONFIDENCE)


def _dialled(text: str, finder: PhoneFinder) -> Phone | None:
    """Links often have a plus sign and no country code, or the reverse."""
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


def _contradicted(phone: Phone, link: Link, finder: PhoneFinder) -> bool:
    """Whether the link shows another number than it dials. People proof-read what they see."""
    shown = [written.phone for written in finder.find(shown_text(link)) if written.phone]
    return bool(shown) and phone not in shown


def _markup_claims(page: Page, reading: Reading, finder: PhoneFinder) -> Iterator[Claim]:
    for name, kind in (("telephone", Kind.NONE), ("faxNumber", Kind.FAX)):
        for text in own_texts(page, reading, name):
            for written in finder.find(text[:200]):
                if written.phone:
                    confidence = MARKUP_CONFIDENCE - (0 if written.phone.assigned else UNASSIGNED_PENALTY / 2)
                    yield from _claims(written.phone, kind, page, f"{name}: {text}", "markup", confidence)


def _claims(
    phone: Phone, kind: Kind, page: Page, snippet: str, method: str, confidence: float, line: Line | None = None
) -> Iterator[Claim]:
    """One claim for each field that a number of this kind fills. A WhatsApp number is a phone too."""
    if phone.is_placeholder:
        return
    wanted = {"phones": kind is not Kind.FAX, "faxes": Kind.FAX in kind, "whatsapp": Kind.WHATSAPP in kind}
    for field in filter(wanted.get, wanted):
        yield Claim(field, phone.e164, page, snippet, method, confidence, line)
