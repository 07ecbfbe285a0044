"""Tells a company's own details from those of its web agency, its host, a regulator or a neighbour."""

from minerador.extract.claim import Claim, Reading
from minerador.page.lines import Line
from minerador.page.page import Page
from minerador.values.cues import Cues, cues, words_of
from minerador.values.name import squash

LINES_ABOVE = 3
LINES_ABOVE_ON_LEGAL_PAGE = 8
MAX_WORDS_AFTER_CREDIT = 8
MAX_LINE_LENGTH = 600


def belongs_to_another(claim: Claim, reading: Reading) -> bool:
    """Whether the words before a claim give its value to someone else. A claim with no `line` never does."""
    page, line = claim.page, claim.line
    if page is None or line is None:
        return False
    before = _words_before(claim, line)
    if _is_credited(before):
        return True
    legal = is_legal_page(page)
    others = cues("owner.third_party", "owner.vendors") if legal else cues("owner.neighbour")
    reach = LINES_ABOVE_ON_LEGAL_PAGE if legal else LINES_ABOVE
    above = page.lines[max(0, line.number - reach) : line.number]
    for distance, other in enumerate([line, *reversed(above)]):
        words = words_of(other.text[-MAX_LINE_LENGTH:]) if distance else before
        if _names_another(words, others, reading) and (legal or not _is_menu(other)):
            return True
        if _returns_to_company(words, other, reading) or _opens_footer(other, above, line):
            return False
    return False


def is_legal_page(page: Page) -> bool:
    """Whether it is a privacy notice, an imprint or the like, where hosts and regulators must be named."""
    return cues("owner.legal_page").found_in(f"{page.url.rstrip('/').split('/', 3)[-1]} {page.title[:100]}")


def _words_before(claim: Claim, line: Line) -> list[str]:
    """The words of the line up to the value; all of them if the value is not written there as it is claimed."""
    text = line.text[:5_000]
    written = str(getattr(claim.value, "street", None) or claim.value)
    position = text.lower().find(written[-4:] if written.startswith("+") else written.lower())
    return words_of(text[max(0, position - MAX_LINE_LENGTH) : position] if position >= 0 else text[:MAX_LINE_LENGTH])


def _is_credited(before: list[str]) -> bool:
    """In "© Harbor Tire, 555-0100. Site by Pixel, 555-0199" only what follows the credit is the agency's."""
    for _, end in cues("owner.credit").spans(before):
        if len(before) - end <= MAX_WORDS_AFTER_CREDIT and not cues("owner.own").among(before[end:]):
            return True
    return False


def _names_another(words: list[str], others: Cues, reading: Reading) -> bool:
    """A car park's own site speaks of parking, so a cue that the home page's title shares does not count."""
    title = squash(reading.pages[0].title + reading.site) if reading.pages else b""
    return any(squash(max(words[start:end], key=len)) not in title for start, end in others.spans(words))


def _is_menu(line: Line) -> bool:
    return line.element.tag == "li" or (len(line.element) > 0 and line.element[0].tag == "a" and len(line.text) < 30)


def _returns_to_company(words: list[str], line: Line, reading: Reading) -> bool:
    label = squash(reading.site.partition(".")[0]).decode()
    if len(label) > 3 and label in "".join(words):
        return True
    return cues("owner.own").among(words) or line.element.tag in ("h1", "h2", "h3")


def _opens_footer(line: Line, above: list[Line], claimed: Line) -> bool:
    """Whether the line is in the footer and the one above it is not, so that the page's text ends between them."""
    index = line.number - claimed.number + len(above) - 1
    return index >= 0 and _in_footer(line) and not _in_footer(above[index])


def _in_footer(line: Line) -> bool:
    return next(line.element.iterancestors("footer"), None) is not None or line.element.tag == "footer"
