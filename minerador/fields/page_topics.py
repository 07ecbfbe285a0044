"""What a site's pages are about, going by their addresses and titles."""

from minerador.fields.claim import Reading
from minerador.page.page import Page
from minerador.page.site import path_of
from minerador.words import cues, words_of

TITLE_START = 60
CONTACT_LETTERS = "onta"
"""`contactus`, `Kontaktformular` and `faleconosco-contato` all hold them."""


def legal_pages(reading: Reading) -> set[Page]:
    """Privacy notices, imprints and the like, where hosts and regulators must be named. Ask with `reading.once`."""
    return {page for page, words in reading.once(_page_names).items() if cues("owner.legal_page").among(words)}


def company_pages(reading: Reading) -> list[Page]:
    """Those worth the costlier searches: the home page, and those on contacts, the firm, its staff or legal matters."""
    topics = cues("description.about_page", "owner.legal_page", "owner.staff_page", "address.contact_page")
    named = enumerate(reading.once(_page_names).items())
    return [page for at, (page, words) in named if not at or CONTACT_LETTERS in "".join(words) or topics.among(words)]


def _page_names(reading: Reading) -> dict[Page, list[str]]:
    return {page: words_of(f"{path_of(page.url)} {page.title[:TITLE_START]}") for page in reading.pages}
