"""Cheap tests that spare nearly every line of a site the cost of being read as an address."""

import re
from functools import cache

from minerador.fields.address.text.grammar import Grammar, grammar_of, plain, words
from minerador.places.countries import countries
from minerador.places.regions import regions_named

SHORT_LINE = 110
SENTENCE = 50

MAY_BE_PROMISING = re.compile(r"[0-9,/–—-]|[A-Z][A-Z]\.?$")
"""Rules out the items of menus and most headings."""

_DIGIT = re.compile(r"[0-9]")
_WORD_OR_INITIAL = re.compile(r"\b[a-z]\.|[a-zß]+")
_WORDS = re.compile(r"[a-zß]+\$?")
# Each branch starts from the first digit, since `re` skips quickly to a known first character.
_POSTAL = re.compile(
    r"""[0-9](?:
        (?<![\d$£€.+-]\d) (?: \d{4}(?:-\d{3,4})?\b(?![.,-]\d) | \d{3}\ ?-\ ?\d{3}\b | \d\.\d{3}-\d{3} | \d{7}\b )
      | (?<![\d$£€.+]\d)(?<!\d[ -]\d) (?: \d\d\ ?\d{3}\b(?![ -]\d) | \d\d\ \d\d\ [A-Z] | \d\ \d{3}\ [A-Z] )
      | (?<=[\d ]\d)[A-Z]{2}\b(?<![AP]M) | (?<=[A-Z]\d)[A-Z]\ ?\d[A-Z]\d )""",
    re.VERBOSE,
)
_FOUR_DIGITS = re.compile(r"(?:^|, |[A-Z]\.? |-)\d{4}\b(?![-.]\d| \d)|[A-Za-z] \d{4}(?:$|,)")
_REGION_CODE = re.compile(r"(?:[,/–—-] ?|[a-z] )([A-Z]{2,3})\.?$")
_NUMBER = re.compile(r"[0-9]+")
_HOUSE_NUMBER = re.compile(r"^\d{1,5} [A-Z]|, \d{1,5} ?[,–-]")
_LONGEST_STREET = 60
_TOO_COMMON = frozenset(("post", "office", "p"))


def has_postcode_shape(text: str) -> bool:
    return bool(_POSTAL.search(text))


def reads_as_prose(text: str) -> bool:
    """Whether a line that is not promising is too long, or too much a sentence, to be a part of an address."""
    return len(text) > SHORT_LINE or (len(text) > SENTENCE and text[-1] in ".!?" and text[-SENTENCE // 2 :].islower())


def is_promising(text: str, grammar: Grammar | None) -> bool:
    """Whether a line may hold a postcode, end in a region's code, or name a street. `grammar` is the site's."""
    is_short, country = len(text) <= SHORT_LINE, grammar.country.code if grammar else None
    if not _DIGIT.search(text):
        return is_short and (_ends_in_region(text, country) or _names_road(text))
    if has_postcode_shape(text) or (is_short and _has_four_digit_postcodes(country) and _FOUR_DIGITS.search(text)):
        return True
    if is_short and _ends_in_region(text, country) and (":" in text or _HOUSE_NUMBER.search(text)):
        return True
    return _names_street(plain(text if is_short else _around_numbers(text)), grammar, is_short)


def _around_numbers(text: str) -> str:
    """The stretch of a paragraph in which a numbered street could lie."""
    numbers = [number.start() for number in _NUMBER.finditer(text)]
    return text[text.rfind(" ", 0, max(0, numbers[0] - _LONGEST_STREET)) + 1 : numbers[-1] + _LONGEST_STREET]


def _ends_in_region(text: str, country: str | None) -> bool:
    code = text[-2:].isupper() and _REGION_CODE.search(text[-7:])
    return bool(code and regions_named(code[1], country))


def _names_road(text: str) -> bool:
    return ("," in text or "-" in text) and not words("plain_street").isdisjoint(_WORD_OR_INITIAL.findall(plain(text)))


def _names_street(form: str, grammar: Grammar | None, is_short: bool) -> bool:
    """In a sentence a word such as `way` or `via` is not enough; it must have a street's shape around it."""
    if _street_words(grammar.country.code if grammar else None).isdisjoint(_WORDS.findall(form)):
        return (is_short or bool(grammar and grammar.words("street_ending"))) and _has_compound_street(form)
    if grammar is None or (is_short and (len(form) <= SENTENCE or form.count(",") > 2)):
        return True
    return bool(grammar.search("street", form.replace(",", "")))


def _has_compound_street(form: str) -> bool:
    """Whether a word such as `Lindenstraße` stands before a number."""
    return any(before.rstrip(". ").endswith(_street_endings()) for before in _NUMBER.split(form)[:-1])


@cache
def _has_four_digit_postcodes(country: str | None) -> bool:
    return country is None or any(map(countries()[country].is_postcode, ("2000", "2000 AB")))


@cache
def _street_words(country: str | None) -> frozenset[str]:
    own = [code for code in grammar_of(country).languages if code in countries()[country].languages] if country else []
    spoken = tuple(own or ("en",)) if country else None
    lists = ("street_type", "numbered_type", "street_tail", "box", "superblock", "street_hint")
    phrases = (phrase for name in lists for phrase in words(name, spoken))
    return frozenset(max(_WORDS.findall(phrase), key=len) for phrase in phrases) - _TOO_COMMON


@cache
def _street_endings() -> tuple[str, ...]:
    return tuple(words("street_ending"))
