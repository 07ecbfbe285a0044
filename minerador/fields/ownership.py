"""Tells a company's own details from those of its web agency, its host, a regulator, a neighbour or a client."""

import re
from collections.abc import Sequence
from itertools import dropwhile, islice

from minerador.fields.claim import Claim, Reading, merged
from minerador.fields.email.value import find_emails
from minerador.fields.name.domain import SOME_WORDS, label_of, likeness, site_labels
from minerador.fields.name.value import has_legal_form, squash
from minerador.fields.page_topics import legal_pages
from minerador.fields.scanning import mail_lines
from minerador.page.dom import Element
from minerador.page.lines import Line
from minerador.page.page import Page
from minerador.words import Cues, cues, entries, words_of

LINES_ABOVE = 2
LINES_ABOVE_ON_LEGAL_PAGE = 8
LINES_OF_A_BLOCK = 5
LINES_UNDER_HEADING = 60
MAX_WORDS_AFTER_CREDIT = 8
MAX_CREDIT_LENGTH = 60
MAX_CHARACTERS_READ = 600

_HEADINGS = ("h1", "h2", "h3", "h4")
_FINISHED_SENTENCE = re.compile(r"[a-zà-ÿ]{4}[.!]$")


def merged_if_own(claims: Sequence[Claim], reading: Reading) -> Claim:
    """The claims of one value as one, which is refused if every place gives the value to someone else."""
    claim, reason = merged(claims), None
    for each in claims:
        if not each.refusal and not (reason := given_to_another(each, reading)):
            break
    return claim.refused(reason)


def given_to_another(claim: Claim, reading: Reading) -> str | None:
    """How the words before a claim give its value to someone else, if they do. A claim needs its `line` for that."""
    page, line = claim.page, claim.line
    if page is None or line is None:
        return None
    before = _words_before(claim, line)
    if _is_credited(before, page, line, reading):
        return "it follows a credit for the making of the site"
    if _follows_another_party(before, page, line, reading):
        return "it follows the name of a regulator, a host or a neighbour"
    if _is_listed_under_others(page, line) and not cues("owner.own").among(before):
        return "it is listed under a heading for clients, partners or useful contacts"
    if any(line.number in block for block in reading.once(_other_firms_blocks).get(page, ())):
        return "it stands under another firm's name, with that firm's e-mail address"
    return None


def is_where_to_park(claim: Claim) -> bool:
    """Whether the sentence that holds an address speaks of parking before it."""
    if claim.line is None:
        return False
    before = claim.line.text.partition((claim.value.street or "").partition(",")[0] or " ")[0][-MAX_CREDIT_LENGTH:]
    words = words_of(before.rpartition(". ")[2])
    return cues("owner.parking").among(words) and not cues("owner.own_parking", "owner.own").among(words)


def belongs_to_vendor(name: str) -> bool:
    """Whether a handle or a domain's label is that of a seller of themes, site builders or hosting."""
    return cues("owner.vendors").found_in(name) or name.endswith(entries("owner.vendor_endings"))


def _words_before(claim: Claim, line: Line) -> list[str]:
    """The words of the line up to the value; all of them if the value is not written there as it is claimed."""
    written = str(getattr(claim.value, "street", None) or claim.value).lower()
    text = line.text.lower()
    position = text.find(written)
    if position < 0 and written[-4:].isdigit():
        position = max(
            text.find(written[-4:]), text.find(f"{written[-4:-2]} {written[-2:]}"), text.find(f" {written[-3:]}")
        )
    end = position if position >= 0 else len(text)
    return words_of(text[max(0, end - MAX_CHARACTERS_READ) : end])


def _other_firms_blocks(reading: Reading) -> dict[Page, list[range]]:
    """The lines from a name with a legal form to just past an e-mail address at that name's own, strange domain."""
    labels, blocks = reading.once(site_labels), dict[Page, list[range]]()
    mails = [
        (seen, label_of(w.address.partition("@")[2]))
        for seen in reading.once(mail_lines)
        for w in find_emails(seen.line.text)
    ]
    # Only a site that has mail at its own domain shows that another domain is a stranger's.
    for (page, line, _), label in mails if any(label in labels for _, label in mails) else ():
        above = page.lines[max(0, line.number - LINES_OF_A_BLOCK) : line.number] if label not in labels else ()
        for name in (each for each in above if len(each.text) <= MAX_CREDIT_LENGTH and has_legal_form(each.text)):
            if likeness(name.text, [label]) > SOME_WORDS and not likeness(name.text, labels):
                blocks.setdefault(page, []).append(range(name.number, line.number + 2))
    return blocks


def _is_credited(before: list[str], page: Page, line: Line, reading: Reading) -> bool:
    """In "© Harbor Tire, 555-0100. Site by Pixel, 555-0199" only what follows the credit is the agency's."""
    above = page.lines[line.number - 1] if line.number else line
    if above is not line and above.element is line.element and len(above.text) <= MAX_CREDIT_LENGTH:
        before = words_of(above.text) + before
    for start, end in cues("owner.credit", "owner.credit_label", "owner.footer_credit").spans(before):
        credited = [word for word in before[end:] if not word.isdigit()]
        is_near = len(credited) <= MAX_WORDS_AFTER_CREDIT and not _names_company(credited[:4], reading)
        if is_near and _is_a_credit(" ".join(before[start:end]), line) and _may_be_agency(credited, line):
            return True
    return False


def _is_a_credit(phrase: str, line: Line) -> bool:
    """An agency's own site says "web design" everywhere, and a builder's "built by"."""
    if phrase in cues("owner.footer_credit"):
        return _in_footer(line)
    labels = (part[-30:].rpartition("|")[2] for part in line.text.split(":", 3)[:-1])
    return phrase in cues("owner.credit") or any(label in cues("owner.credit_label") for label in labels)


def _names_company(words: list[str], reading: Reading) -> bool:
    label = squash(reading.site.partition(".")[0])
    return len(label) > 3 and label in "".join(words)


def _may_be_agency(words: list[str], line: Line) -> bool:
    """Neither "designed by hand" nor "powered by WordPress" is followed by an agency's details."""
    is_prose = bool(words) and any(f" {words[0]}{after}" in line.text for after in (" ", ". ", ", "))
    return not is_prose and not cues("owner.own").among(words) and not cues("owner.vendors").among(words[:2])


def _follows_another_party(before: list[str], page: Page, line: Line, reading: Reading) -> bool:
    """Reads upwards from the value until some words name another party, or turn back to the company."""
    if is_legal := page in reading.once(legal_pages):
        others, reach = cues("owner.regulator", "owner.provider", "owner.vendors"), LINES_ABOVE_ON_LEGAL_PAGE
    else:
        others, reach = cues("owner.regulator", "owner.neighbour"), LINES_ABOVE
    for other in [line, *reversed(page.lines[max(0, line.number - reach) : line.number])]:
        if other is not line and not is_legal and _FINISHED_SENTENCE.search(other.text[-8:]):
            return False
        if is_legal and other.text[:MAX_CREDIT_LENGTH].partition(":")[0] in cues("owner.credit_label"):
            return not _names_company(before, reading) and _in_footer(other) == _in_footer(line)
        words = before if other is line else words_of(other.text[-MAX_CHARACTERS_READ:])
        if end := _end_of_last_mention(words, others, reading):
            return not cues("owner.own").among(words[end:]) and _in_footer(other) == _in_footer(line)
        if _names_company(words, reading) or cues("owner.own").among(words) or other.element.tag in _HEADINGS[:3]:
            return False
    return False


def _end_of_last_mention(words: Sequence[str], others: Cues, reading: Reading) -> int:
    """A car park's own site speaks of parking, so a cue that the home page's title shares does not count."""
    ends = [0]
    for start, end in others.spans(words):
        title = squash(reading.site + "".join(page.title for page in reading.pages[:1]))
        if squash(max(words[start:end], key=len)) not in title:
            ends.append(end)
    return ends[-1]


def _is_listed_under_others(page: Page, line: Line) -> bool:
    """Whether the line lies in a section headed "Our clients", "Useful numbers" or the like."""
    rank = "h5"
    for other in reversed(page.lines[max(0, line.number - LINES_UNDER_HEADING) : line.number]):
        tag = other.element.tag
        if tag not in _HEADINGS or str(tag) >= rank:
            continue
        if _heads_others(other.text):
            section = _section_of(other.element)
            inside = any(above is section for above in islice(line.element.iterancestors(), 8))
            return inside and not _in_footer(line) and not _in_footer(other)
        if other.text in cues("owner.own", "owner.own_heading"):
            return False
        rank = str(tag)
    return False


def _section_of(heading: Element) -> Element | None:
    """A heading that a box holds alone heads the section around that box."""
    box = heading.getparent()
    around = next((above for above in islice(heading.iterancestors(), 4) if len(above) > 1), box)
    return around if around is not None and around.tag in ("section", "article") else box


def _heads_others(heading: str) -> bool:
    """ "Some of our recent projects" does, while "New clients" and "Directions and parking" do not."""
    words = dropwhile(cues("owner.qualifier").__contains__, words_of(heading[:MAX_CREDIT_LENGTH]))
    return heading in cues("owner.others_heading") or " ".join(words) in cues("owner.others_heading")


def _in_footer(line: Line) -> bool:
    return any(
        element.tag == "footer"
        or (element.tag != "body" and "footer" in f"{element.get('id')} {element.get('class')}".lower())
        for element in (line.element, *islice(line.element.iterancestors(), 12))
    )
