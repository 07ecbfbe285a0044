"""Decides what a bare `$` means on a page. A shop may price in another currency than its country's."""

import re
from collections.abc import Sequence

from minerador.fields.claim import Reading
from minerador.fields.product.stated.offer import Offer
from minerador.fields.product.wording import has_word_for
from minerador.money.currencies import country_using, currency_named, currency_of
from minerador.page.page import Page

_DOLLARS = ("USD", "CAD", "AUD", "NZD")
_DOLLAR_NOTE = re.compile(f"ollars(?: canadiens)?|{'|'.join(_DOLLARS)}")
_NOTE_REACH = 80
# As shop software sets it: `"currencyCode":"CAD"`, `data-currency="CAD"`, `currency = {"active":"CAD"`.
_SETTING = re.compile(r"""urrency(?:_?[cC]ode)?[\\"': ={]{1,8}(?:active[":]{3})?([A-Z]{3})\b""")


def pricing_country(page: Page, marked: Sequence[Offer], reading: Reading) -> str | None:
    """The country by whose conventions the page's prices are read."""
    stated = next((each.product.currency for each in marked if each.product.currency), None)
    stated = stated or page.meta.get("product:price:currency") or page.meta.get("og:price:currency")
    if not stated and "$" in page.text:
        stated = _noted_dollar(page) or (None if _has_national_domain(reading) else _dollar_of(page, reading.country))
    if not stated or stated == currency_of(reading.country):
        return reading.country
    return country_using(stated) or reading.country


def _noted_dollar(page: Page) -> str | None:
    """As in `All prices are in Canadian dollars`."""
    found = _DOLLAR_NOTE.finditer(page.text)
    notes = {page.text[max(0, each.start() - _NOTE_REACH) : each.end()].rpartition("\n")[2] for each in found}
    named = {
        name for text in notes if has_word_for("all_prices", text) for name in _DOLLARS if has_word_for(name, text)
    }
    return named.pop() if len(named) == 1 else None


def _has_national_domain(reading: Reading) -> bool:
    return bool(reading.country) and reading.site.rpartition(".")[2].upper() == reading.country


def _dollar_of(page: Page, country: str | None) -> str | None:
    """Templates come set to US dollars, so only a setting to another dollar tells anything."""
    settings = set(_SETTING.findall(page.source))
    declared = currency_of(page.language[3:]) if country in (None, "US") else None
    currency: str | None = settings.pop() if len(settings) == 1 else declared
    return currency if currency != "USD" and currency == currency_named("$", country_using(currency)) else None
