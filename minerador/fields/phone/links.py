"""Numbers that a page dials: in `tel:` and WhatsApp links, and in the scripts and widgets that open a chat."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from rapidfuzz.distance import OSA

from minerador.fields.phone.kinds import Kind
from minerador.fields.phone.text import PhoneFinder
from minerador.fields.phone.value import Phone, is_of_country
from minerador.fields.scanning import shown_text
from minerador.page.lines import Link
from minerador.page.page import Page

MAX_SOURCE_SEARCHED = 100_000
"""Chat buttons and their scripts close a page, and searching all of a heavy one takes a twentieth of its time."""

DIALS = re.compile(r"^(?i:tel|callto|sms|fax):|wa\.me/|hatsapp")
_DIAL_LINK = re.compile(r"(tel|callto|sms|fax):/*([^?;,]*)", re.I)
_WHATSAPP_LINK = re.compile(
    r"(?:wa\.me/(?:c/)?|(?:wa\.me/|whatsapp(?:\.com/|://))(?:send/?)?\?(?:[^#]{0,500}&)?phone=)([+\d ()-]{8,25})", re.I
)
_CHAT_WIDGET = re.compile(r"whatsapp|joinchat|wapp|ctc_chat", re.I)
_WIDGET_NUMBER = re.compile(r'(?:^|"(?:telephone|phone|number)": ?")\+?(\d{8,15})\b')
_WIDGET_SETTING = re.compile(r"data-(?:settings|phone|number)(?==)")


def dialled_by(link: Link, finder: PhoneFinder) -> tuple[Phone | None, Kind]:
    target = unquote(link.href)
    if dial := _DIAL_LINK.match(target):
        return _dialled(dial[2], finder), Kind.FAX if dial[1].lower() == "fax" else Kind.NONE
    chat = _WHATSAPP_LINK.search(target)
    return _dialled("+" + chat[1].strip("+ "), finder) if chat else None, Kind.WHATSAPP


def as_shown(dialled: Phone, link: Link, page: Page, finder: PhoneFinder) -> Phone | None:
    """The number of a link; None if the page shows another in its place. People proof-read what they see."""
    if text := shown_text(link):
        if "".join(filter(str.isdigit, text)).endswith(dialled.national):
            return dialled
        numbers = finder.find(text)
        if shown := [written.phone for written in numbers if written.phone]:
            return dialled if dialled in shown else None
        return finder.with_area_of(dialled, text[numbers[0].start : numbers[0].end]) or dialled if numbers else dialled
    lines = page.lines[link.line : link.line + 1]
    beside = [written.phone.e164 for line in lines for written in finder.find(line.text[:100]) if written.phone]
    return None if min((OSA.distance(dialled.e164, number) for number in beside), default=0) == 1 else dialled


def chats_in_code(page: Page, finder: PhoneFinder, *, with_widgets: bool) -> Iterator[tuple[Phone, str]]:
    """Order forms, buttons and widgets often open WhatsApp with no link. Each number comes with the code around it."""
    chats, source = [], page.source[-MAX_SOURCE_SEARCHED:]
    if "wa.me/" in source or "whatsapp.com/send" in source:
        code = [script.text or "" for script in page.elements("script") if not script.get("type", "").endswith("json")]
        code += [element.get("onclick", "") for element in page.root.iterfind(".//*[@onclick]")]
        chats += [_WHATSAPP_LINK.search(text) for text in code if "wa.me/" in text or "whatsapp" in text]
    for name in sorted(set(_WIDGET_SETTING.findall(source))) if with_widgets else ():
        for element in page.root.iterfind(f".//*[@{name}]"):
            if _CHAT_WIDGET.search(f"{element.get('class')} {element.get('id')}"):
                chats.append(_WIDGET_NUMBER.search(element.get(name, "")))
    for chat in filter(None, chats):
        if phone := _dialled("+" + chat[1].strip("+ "), finder):
            yield phone, chat[0]


def _dialled(text: str, finder: PhoneFinder) -> Phone | None:
    """Links often have a plus sign and no country code, or the reverse."""
    as_written = finder.read(text)
    if as_written and as_written.assigned and ("+" not in text or is_of_country(as_written, finder.country or "")):
        return as_written
    bare = text.strip("+ ")
    home, abroad = finder.read(bare), finder.read(f"+{bare}")
    assigned = [phone for phone in (abroad, home) if phone and phone.assigned]
    # "+6232267704" is a number in Indonesia, but on a Brazilian site it is far likelier one in Goiânia.
    if home in assigned and home and home.national == re.sub(r"\D", "", bare):
        return home
    return assigned[0] if assigned else as_written or home
