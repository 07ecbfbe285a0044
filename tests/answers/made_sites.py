"""Puts records into a knowledge base with pages, without mining them."""

from minerador import Address, Company
from minerador.page.page import Page
from minerador.page.site import Status
from minerador.store.archive import pack
from minerador.store.outcome import Outcome

TOLEDO, DENVER = Address(city="Toledo", region="OH", country="US"), Address(city="Denver", region="CO", country="US")


def save(kb, name, pages, **fields):
    """`pages` is the home page's HTML, or each page's content by its path."""
    site, contents = f"{name}.example", {"": pages} if isinstance(pages, str) else pages
    made = [Page(f"http://{site}/{path}", c if isinstance(c, bytes) else c.encode()) for path, c in contents.items()]
    company = Company(site, name.title(), **fields)
    kb.store.save(Outcome(site, Status.OK, company=company, pages=len(made), archive=pack(made)))


def names(rows, key="site"):
    return [row[key].removesuffix(".example") for row in rows]
