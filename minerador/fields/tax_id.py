"""Tax and company numbers, kept only when their check digits hold."""

import re
from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple

from minerador.fields.claim import Claim, Reading, best_first, group_by, snippet_around
from minerador.fields.own_markup import own_texts
from minerador.fields.ownership import merged_if_own
from minerador.fields.scanning import numbered_lines
from minerador.fields.weights import Signs

MAX_WRITTEN_LENGTH = 40
MAX_LABEL_LENGTH, MAX_LABEL_DISTANCE = 120, 90


class _Scheme(NamedTuple):
    labels: str
    """A pattern for the words that announce such a number."""
    countries: tuple[str, ...]
    module: str
    """The module of python-stdnum that checks it."""


_VAT_LABELS = r"VAT|USt\.?-? ?Id|UID|Umsatzsteuer|TVA|IVA|BTW|P\. ?I\b"
_VAT_COUNTRIES = tuple("AT BE BG CY CZ DE DK EE ES FI FR GB GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK".split())
_VAT_IS_TAX_NUMBER = ("ES", "IT", "PT")
"""Here the VAT number is the national tax number with a prefix, so one form stands for both."""
_SCHEMES = (
    _Scheme("CNPJ|C\\.N\\.P\\.J", ("BR",), "br.cnpj"),
    _Scheme("NIF|NIPC|[Cc]ontribuinte", ("PT",), "pt.nif"),
    _Scheme(r"[CN]\.?I\.?F", ("ES",), "es.nif"),
    _Scheme(r"IVA|Iva|P\. ?I\b", ("IT",), "it.iva"),
    _Scheme("SIRET|Siret", ("FR",), "fr.siret"),
    _Scheme("SIREN|Siren|RCS", ("FR",), "fr.siren"),
    _Scheme(r"ABN|A\.B\.N", ("AU",), "au.abn"),
    _Scheme(r"ACN|A\.C\.N", ("AU",), "au.acn"),
    _Scheme("GST", ("IN",), "in_.gstin"),
    _Scheme("GST|HST|Business Number", ("CA",), "ca.bn"),
    _Scheme("GST|IRD", ("NZ",), "nz.ird"),
    _Scheme("CUIT", ("AR",), "ar.cuit"),
    _Scheme("RUT", ("CL",), "cl.rut"),
    _Scheme("UID|MWST|IDE", ("CH",), "ch.uid"),
    _Scheme(r"EIN|Tax ID", ("US",), "us.ein"),
)

_LABEL = re.compile("|".join([_VAT_LABELS, "Vat", "cnpj|Cnpj", *(scheme.labels for scheme in _SCHEMES)]))
_NUMBER = re.compile(
    r"(?<![A-Za-z\d])(?:(?:[A-Z]{2,3}|[A-Z])[ -]?)?[A-Z]{0,2}\d[\dA-Z]*+(?:[ ./-](?:\d[\dA-Z]*+|[A-Z]\b)){0,7}"
)
_FORMATTED_CNPJ = re.compile(r"(?<![\w.])[\dA-Z]{2}\.[\dA-Z]{3}\.[\dA-Z]{3}/[\dA-Z]{4}-\d\d(?!\d)")
_PLACEHOLDER = re.compile(r"(\d)\1{7}|12345678|^11222333")
_DIGITS = re.compile(r"[0-9](?:(?:[ ./-]?\d){6}|\d[A-Z]{5}\d{4})")


def read(text: str, country: str | None) -> str | None:
    """The number without punctuation, or None if no scheme of the country, and no VAT prefix, accepts it."""
    if len(text) > MAX_WRITTEN_LENGTH:
        return None
    modules = [scheme.module for scheme in _SCHEMES if country in scheme.countries]
    return _first_valid(text, modules or ["br.cnpj"]) or _vat_number(text, country)


def find(reading: Reading) -> Iterator[Claim]:
    for seen in reading.once(numbered_lines):
        # The label may be the cell or the line before.
        above, text = seen.above, seen.line.text
        if len(above) <= MAX_LABEL_LENGTH and _DIGITS.search(text[:12]) and not _DIGITS.search(above):
            text = f"{above} {text}"
        for written, number in _numbers_in(text, reading.country):
            signs = Signs("tax_id", in_text=True, on_several_pages=seen.is_repeated)
            claim = Claim(
                "tax_ids",
                number or written[0],
                seen.page,
                snippet_around(text, *written.span()),
                "text",
                signs,
                seen.line,
            )
            yield claim.refused(
                "its check digits fail" if not number else "it is a template's" if _PLACEHOLDER.search(number) else None
            )
    for name in ("taxID", "vatID"):
        for page, text in own_texts(reading, name):
            if number := read(text, reading.country):
                yield Claim("tax_ids", number, page, f"{name}: {text}", "markup", Signs("tax_id", in_markup=True))


def settle(claims: list[Claim], reading: Reading) -> list[Claim]:
    return best_first(merged_if_own(group, reading) for group in group_by(claims, lambda claim: claim.value).values())


def _numbers_in(text: str, country: str | None) -> Iterator[tuple[re.Match[str], str | None]]:
    """What follows a label, with its number if that is valid. A CNPJ in its usual punctuation needs no label."""
    for match in _FORMATTED_CNPJ.finditer(text):
        yield match, _first_valid(match[0], ["br.cnpj"])
    for label in _LABEL.finditer(text):
        if label[0] == "IVA" or not text[label.start() - 1 : label.start()].isalpha():
            following = _NUMBER.finditer(text, label.end(), label.end() + MAX_LABEL_DISTANCE)
            if long := next((match for match in following if sum(map(str.isdigit, match[0])) >= 7), None):
                yield long, _labelled_number(label[0], long[0], country)


def _labelled_number(label: str, written: str, country: str | None) -> str | None:
    named = [scheme for scheme in _SCHEMES if re.fullmatch(scheme.labels, label, re.I)]
    # One check digit passes a tenth of all numbers, so a label that several countries use needs the site's country.
    modules = [scheme.module for scheme in named if country in scheme.countries or len(named) == 1]
    is_vat = re.fullmatch(_VAT_LABELS, label, re.I)
    groups = written.split(" ")
    for count in range(len(groups), 0, -1):
        candidate = " ".join(groups[:count])
        if number := _first_valid(candidate, modules) or _vat_number(candidate, country if is_vat else None):
            return number
    return None


def _vat_number(text: str, country: str | None) -> str | None:
    compact = re.sub(r"[\s./-]", "", text).upper()
    if compact[:2] not in (*_VAT_COUNTRIES, "EL"):
        if not country or country not in _VAT_COUNTRIES:
            return None
        compact = country + compact
    number = _first_valid(compact, ["vatin"])
    return number[2:] if number and number[:2] == country and country in _VAT_IS_TAX_NUMBER else number


def _first_valid(text: str, modules: list[str]) -> str | None:
    if not text.isascii():
        return None
    for name in modules:
        module = import_module(f"stdnum.{name}")
        if module.is_valid(text):
            return str(module.compact(text))
    return None
