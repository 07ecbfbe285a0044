"""Values and messages as a page shows them."""

import re
from decimal import Decimal
from urllib.parse import quote, urlsplit

import phonenumbers

from minerador.ontology import Field
from minerador.page.site import Status
from minerador.record.company import Product
from minerador.search.facets import country_name, label_of

# Messages from below advise on the command line, and a page has other ways to the same end.
_ADVICE = {
    "`minerador query --predicates` lists them all": "the list on this page has them all",
    "Choose one with --url-column": "Name the right one under Options",
    ", or use another --kb": "",
}
_WEB_URL = re.compile(r"https?://[^\s/\\]\S*", re.I)


def sentence(message: str) -> str:
    for advice, ours in _ADVICE.items():
        message = message.replace(advice, ours)
    is_word = message.partition(" ")[0].isalpha()
    return (message[0].upper() + message[1:] if is_word else message) + "." * (not message.endswith((".", "?")))


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def percent(share: float | None) -> str:
    return f"{share or 0:.0%}"


def status_text(status: str) -> str:
    return "Read" if status == Status.OK else status[:1].upper() + status[1:]


def time_left(seconds: int) -> str:
    if seconds < 60:
        return "under a minute"
    minutes = round(seconds / 60)
    return "about " + (counted(minutes, "minute") if minutes < 90 else counted(round(minutes / 60), "hour"))


def is_web_url(text: object) -> bool:
    """Whether mined text may become a link. Any other scheme could run a script or open a local file."""
    return isinstance(text, str) and _WEB_URL.fullmatch(text) is not None


def short_url(url: str) -> str:
    return url.partition("://")[2].removeprefix("www.").removesuffix("/") if is_web_url(url) else url


def company_path(site: str) -> str:
    return "/companies/" + quote(site, safe="")


def value_text(value: object, field: Field) -> str:
    if field.concepts:
        return label_of(field, str(value))
    if field.value_type == "country":
        return country_name(str(value))
    return phone_text(str(value)) if field.value_type == "phone" else str(value)


def phone_text(number: str) -> str:
    try:
        return phonenumbers.format_number(phonenumbers.parse(number), phonenumbers.PhoneNumberFormat.INTERNATIONAL)
    except phonenumbers.NumberParseException:
        return number


def product_title(product: Product) -> str:
    return product.name or " ".join(filter(None, (product.kind, product.specialization)))


def money(amount: Decimal, currency: str | None) -> str:
    return f"{amount:,.{max(2, -int(amount.as_tuple().exponent))}f} {currency or ''}".rstrip()


def page_name(url: str) -> str:
    """A page within its own site."""
    path = urlsplit(url)._replace(scheme="", netloc="").geturl() if is_web_url(url) else url
    return "the home page" if path in ("", "/") else path
