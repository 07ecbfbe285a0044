"""Values and messages as a page shows them."""

import re
from decimal import Decimal
from urllib.parse import quote, urlsplit

import phonenumbers

from minerador.classify.schemes import code_title
from minerador.money.currencies import minor_units
from minerador.ontology import Field, Ontology
from minerador.page.site import Status
from minerador.search.facets import country_name, label_of

# Messages from below advise on the command line, and a page has other ways to the same end.
_ADVICE = {
    "`minerador query --predicates` lists them all": "the list on this page has them all",
    "; `minerador corrections` lists them": "; it may have been undone already",
    "Choose one with --url-column": "Name the right one under More options",
    "--sheet chooses another": "name another under More options",
    ", or use another --kb": "",
    "choose one with --to": "say where to deliver",
    "give --tax-rate": "give a tax rate",
    r"give exchange_rate\(.*": "add an exchange rate under Buy, Freight and rates",
    "get the rest with: .*": "its page offers to read more",
    r"(; r| R)aise --seconds\.?": "",
    "; try --render": "; have them run, and retry",
    "^--render needs": "running a page's scripts needs",
    r"--refresh gets more, with --max-pages above \d+ if no page failed": "its page offers to read more",
    "use --refresh": "refresh it",
    "`mine` without --only gets the rest": "a refresh gets the rest",
}
_WEB_URL = re.compile(r"https?://[^\s/\\]\S*", re.I)
_ABOUT_A_FILE = re.compile(r"[^:]+\.\w{2,6}:")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")


def sentence(message: str) -> str:
    for advice, ours in _ADVICE.items():
        message = re.sub(advice, ours, message)
    is_word = message.partition(" ")[0].removesuffix(",").isalpha()
    return (message[0].upper() + message[1:] if is_word else message) + "." * (not message.endswith((".", "?")))


def files_last(warnings: list[str]) -> list[str]:
    """Those about a background file come with every answer, and must not push aside those about this one."""
    return sorted(warnings, key=lambda warning: bool(_ABOUT_A_FILE.match(warning)))


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def percent(share: float | None) -> str:
    return f"{share or 0:.0%}"


def status_text(status: str) -> str:
    return "Read" if status == Status.OK else status[:1].upper() + status[1:]


def stock_text(availability: str | None) -> str:
    """`OutOfStock` gives `out of stock`."""
    return _WORD_START.sub(" ", availability or "").lower()


def field_label(name: str, ontology: Ontology) -> str:
    """Its extension may have been removed since."""
    return next((field.label for field in ontology.fields if field.name == name), name.capitalize())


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
    if field.shipped and (title := code_title(field.name, str(value))):
        return f"{title} ({value})"
    if field.value_type == "country":
        return country_name(str(value))
    return phone_text(str(value)) if field.value_type == "phone" else str(value)


def phone_text(number: str) -> str:
    try:
        return phonenumbers.format_number(phonenumbers.parse(number), phonenumbers.PhoneNumberFormat.INTERNATIONAL)
    except phonenumbers.NumberParseException:
        return number


def money(amount: Decimal, currency: str | None) -> str:
    places = max(minor_units(currency), -int(Decimal(amount).as_tuple().exponent))
    return f"{amount:,.{places}f} {currency or ''}".rstrip()


def page_name(url: str) -> str:
    """A page within its own site."""
    path = urlsplit(url)._replace(scheme="", netloc="").geturl() if is_web_url(url) else url
    return "the home page" if path in ("", "/") else path
