"""Cheap tests that spare nearly every line of a site the cost of being read as an address."""

import re
from functools import cache

from minerador.places.countries import countries
from minerador.values.addresses.grammar import any_of, grammar_of, phrase_pattern, plain, words

SHORT_LINE = 110

_DIGIT = re.compile(r"\d")
_WORDS = re.compile(r"[a-zß]+")
# Each branch starts from the first digit, since `re` skips quickly to a known first character.
_POSTAL = re.compile(
    r"""\d(?:
        (?<![\d$£€.+-]\d) (?: \d{4}(?:-\d{3,4})?\b(?![.,-]\d) | \d{3}\ ?-\ ?\d{3}\b | \d\.\d{3}-\d{3} | \d{7}\b )
      | (?<![\d$£€.+]\d)(?<!\d[ -]\d) (?: \d\d\ ?\d{3}\b(?![ -]\d) | \d\d\ \d\d\ [A-Z] | \d\ \d{3}\ [A-Z] )
      | (?<=[\d ]\d)[A-Z]{2}\b(?<![AP]M) | (?<=[A-Z]\d)[A-Z]\ ?\d[A-Z]\d )""",
    re.VERBOSE,
)
_FOUR_DIGITS = re.compile(r"(?:^|, |[A-Z]\.? |-)\d{4}\b(?![-.]\d| \d)|[A-Za-z] \d{4}(?:$|,)")
_REGION_CODE = re.compile(r"(?:[,/–—-] ?|[a-z] )[A-Z]{2,3}\.?$")
_NUMBER = re.compile(r"\d(?<!\d\d)")
_NUMBER_AFTER_COMMA = re.compile(r", \d{1,5} ?[,–-]")
_TOO_COMMON = frozenset(("post", "office", "p"))


def has_postcode_shape(text: str) -> bool:
    return bool(_POSTAL.search(text))


def is_promising(text: str, country: str | None) -> bool:
    """Whether a line may hold a postcode, end in a region's code, or name a street."""
    is_short = len(text) <= SHORT_LINE
    if not _DIGIT.search(text):
        return is_short and (bool(_REGION_CODE.search(text[-7:])) or _names_road(text))
    if has_postcode_shape(text) or (is_short and _has_four_digit_postcodes(country) and _FOUR_DIGITS.search(text)):
        return True
    if is_short and _REGION_CODE.search(text[-7:]) and (":" in text or _NUMBER_AFTER_COMMA.search(text)):
        return True
    form = plain(text)
    if _street_words(country).isdisjoint(_WORDS.findall(form)):
        return _has_compound_street(form) if is_short or (country and grammar_of(country).number_last) else False
    return is_short or not country or bool(grammar_of(country).search("street", form.replace(",", "")))


def _has_compound_street(form: str) -> bool:
    """Whether a text in plain form has a word such as `Lindenstraße` before a number."""
    return any(
        _street_ending().search(form, max(0, number.start() - 10), number.end()) for number in _NUMBER.finditer(form)
    )


def _names_road(text: str) -> bool:
    return ("," in text or "-" in text) and bool(phrase_pattern("plain_street").search(plain(text)))


@cache
def _has_four_digit_postcodes(country: str | None) -> bool:
    return country is None or any(map(countries()[country].is_postcode, ("2000", "2000 AB")))


@cache
def _street_words(country: str | None) -> frozenset[str]:
    own = [code for code in grammar_of(country).languages if code in countries()[country].languages] if country else []
    spoken = tuple(own or ("en",)) if country else None
    lists = ("street_type", "numbered_type", "street_tail", "box", "superblock")
    phrases = (phrase for name in lists for phrase in words(name, spoken))
    return frozenset(max(_WORDS.findall(phrase), key=len) for phrase in phrases) - _TOO_COMMON | {"km", "unit", "floor"}


@cache
def _street_ending() -> re.Pattern[str]:
    return re.compile(rf"{any_of(words('street_ending'))}\.? ?\d")
