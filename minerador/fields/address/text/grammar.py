"""The words and patterns of `ontology/countries/words/`, put together for one country."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from minerador.fields.address.text.chunks import Chunk
from minerador.fields.address.text.pieces import Kind, Piece
from minerador.places.countries import Country, countries
from minerador.places.gazetteer import Place
from minerador.resources import resource
from minerador.text import fold

_WORD = r"[a-zßæøœłđ][a-zßæøœłđºª'.&-]{0,40}+(?![\w'.&-])"
_PLACEHOLDER = re.compile(r"\$!?([a-z_]+)")
_NEEDED = re.compile(r"\$!([a-z_]+)")
_LETTERS = re.compile(r"[a-z]+")
_GROUP = re.compile(r"\([^()]*\)")
_WESTERN = "cp1252"
_NEVER = "(?!)"
_WORD_START = r"(?<![\w'/$£€+-])(?<!\d[.:])"


def plain(text: str) -> str:
    """Lower case without accents and with one kind of dash, of the same length, so that positions carry over."""
    if text.isascii():
        return text.lower()
    try:
        # Bytes translate many times faster than text.
        return text.encode(_WESTERN).translate(_plain_bytes()).decode(_WESTERN)
    except UnicodeEncodeError:
        return text.translate(_plain_letters())


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in resource("ontology", "countries", "words").glob("*.toml")))


@cache
def words(name: str, among: tuple[str, ...] | None = None) -> frozenset[str]:
    """One list of words in plain form, in some languages or in all."""
    texts = (_language(code)["words"].get(name, "") for code in among or languages())
    return frozenset(plain(word.strip()) for text in texts for word in text.split(",") if word.strip())


def homeland_of(language: str) -> str | None:
    """The country to assume when only the language is known."""
    return str(_language(language)["homeland"]) if language in languages() else None


def any_of(phrases: Iterable[str]) -> str:
    """A regular expression for the phrases, grouped by first letter because `re` tries alternatives one by one."""
    groups: dict[str, list[str]] = {}
    for phrase in sorted(phrases, key=lambda phrase: (-len(phrase), phrase)):
        groups.setdefault(phrase[0], []).append(re.escape(phrase[1:]).replace(r"\.\ ", r"\.\ ?"))
    return (
        "(?:" + ("|".join(f"{re.escape(first)}(?:{'|'.join(rest)})" for first, rest in groups.items()) or _NEVER) + ")"
    )


@dataclass(frozen=True)
class _Template:
    """One pattern of a language. It is compiled only once a text has a word that it needs."""

    text: str
    language: str
    needed: frozenset[str]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        is_anchored = self.text.startswith("^") and "|" not in _GROUP.sub("", self.text)
        return re.compile(f"{'^' if is_anchored else _WORD_START}(?:{_expand(self.text, self.language)})")


@dataclass(frozen=True, eq=False)
class Grammar:
    country: Country
    languages: tuple[str, ...]
    postcode: re.Pattern[str]
    """Applies to the text as written, while every other pattern applies to its plain form."""
    towns: dict[tuple[str, str | None], Place | None] = field(default_factory=dict)
    """What the gazetteer has answered. Each site has a grammar of its own, so nothing outlives it."""
    chunks: dict[tuple[Chunk, Kind | None], list[Piece]] = field(default_factory=dict)
    """What each chunk was cut into after a kind of piece. The spellings of an address share most of theirs."""

    def words(self, name: str) -> frozenset[str]:
        return words(name, self.languages)

    def phrase(self, name: str) -> re.Pattern[str]:
        """Finds any phrase of a list of words."""
        return phrase_pattern(name, self.languages)

    def search(self, name: str, text: str) -> re.Match[str] | None:
        """The leftmost match of a kind of pattern, and of those the longest."""
        matches = [match for pattern in self._patterns(name, text) if (match := pattern.search(text))]
        return min(matches, key=lambda match: (match.start(), -match.end())) if matches else None

    def match(self, name: str, text: str) -> re.Match[str] | None:
        return next((match for pattern in self._patterns(name, text) if (match := pattern.match(text))), None)

    def _patterns(self, name: str, text: str) -> list[re.Pattern[str]]:
        templates, needed = _templates(name, self.languages)
        held = needed.intersection(_LETTERS.findall(text))
        return [each.pattern for each in templates if not each.needed or (held and not each.needed.isdisjoint(held))]

    def has(self, trait: str) -> bool:
        return trait in self.country.traits

    @property
    def number_last(self) -> bool:
        """Whether a house number may follow the street's name."""
        return self.country.postcode_first or self.languages[0] != "en"


def grammar_of(code: str) -> Grammar:
    return Grammar(countries()[code], _spoken_in(code), _postcode_pattern(code))


@cache
def _spoken_in(code: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each for each in (*countries()[code].languages, "en") if each in languages()))


@cache
def _postcode_pattern(code: str) -> re.Pattern[str]:
    country, spoken = countries()[code], _spoken_in(code)
    shape = country.postcode or _NEVER
    if "plain postcode" in country.traits:
        shape = f"(?i:{shape})"
    openings = [
        rf"\b(?P<label>(?i:{any_of(words('postcode_label', spoken))}))\b[.: -]{{0,3}}",
        r"(?<![\w$£€#+])(?<!\d[-./ ])",
        # Glued to its region: `NM87401`, `Texas77042`.
        r"(?<=\b[A-Z]{2})|(?<=[a-z]{3})(?=\d{5})",
    ]
    if country.postcode_first:
        openings.insert(0, rf"\b(?:{country.code}|{country.code[0]}) ?[-–] ?")
    return re.compile(rf"(?:{'|'.join(openings)})(?P<code>{shape})(?![\w%]|[-./]\d)")


@cache
def phrase_pattern(name: str, among: tuple[str, ...] | None = None) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'-]){any_of(words(name, among))}(?![\w'])")


@cache
def _templates(name: str, among: tuple[str, ...]) -> tuple[list[_Template], frozenset[str]]:
    """With all the words that any of them needs."""
    templates = [template for code in among for template in _language_templates(name, code)]
    return templates, frozenset(word for template in templates for word in template.needed)


@cache
def _language_templates(name: str, code: str) -> list[_Template]:
    def needed(text: str) -> frozenset[str]:
        phrases = (phrase for listed in _NEEDED.findall(text) for phrase in words(listed, (code,)))
        return frozenset(max(_LETTERS.findall(phrase), key=len) for phrase in phrases)

    return [_Template(text, code, needed(text)) for text in _language(code)["patterns"].get(name, ())]


def _expand(template: str, code: str) -> str:
    def expansion(match: re.Match[str]) -> str:
        inner = _language(code)["patterns"].get(match[1])
        if isinstance(inner, str):
            return f"(?:{_expand(inner, code)})"
        return f"(?:{_WORD})" if match[1] == "word" else any_of(words(match[1], (code,)))

    return _PLACEHOLDER.sub(expansion, template)


@cache
def _language(code: str) -> dict[str, Any]:
    return tomllib.loads(resource("ontology", "countries", "words", f"{code}.toml").read_text(encoding="utf-8"))


@cache
def _plain_letters() -> dict[int, str]:
    letters = {code: fold(chr(code)) for code in (*range(65, 91), *range(0xC0, 0x250))}
    signs = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("’‘´`", "'") | dict.fromkeys("°˚", "º"))
    return {code: letter for code, letter in letters.items() if len(letter) == 1} | signs


@cache
def _plain_bytes() -> bytes:
    return bytes(range(256)).decode(_WESTERN, "replace").translate(_plain_letters()).encode(_WESTERN, "replace")
