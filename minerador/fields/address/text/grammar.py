"""One country's way of writing addresses: its words and patterns, its postcodes, and its towns and regions."""

import re
from functools import cache

from minerador.places.countries import countries
from minerador.places.gazetteer import Place, towns_named
from minerador.places.regions import Region, regions_named
from minerador.text import fold
from minerador.words import Languages, any_phrase, entries, languages_of, section

MIN_POPULATION_DESPITE_NAME = 50_000
MAX_TOWN_WORDS = 5

_WORD = r"[a-zßæøœłđ][a-zßæøœłđºª'.&-]{0,40}+(?![\w'.&-])"
_WORD_START = r"(?<![\w'/$£€+-])(?<!\d[.:])"
_LETTERS = re.compile(r"[a-z]+")
_POSTAL_DISTRICT = re.compile(
    r"(?i)^(?:nr|downtown|dist(?:rict|t)?)\b\.? "
    r"|[ -]{1,3}(?:cedex(?: \d\d?)?|[a-z]{0,2}\d{1,2}(?:e|er|[eè]me|w)?|dist(?:rict|t)?|\((?:east|west|[ewns])\))\.?$"
)


class Grammar:
    """Each site has its own, so the answers that it keeps from the gazetteer do not outlive the site."""

    def __init__(self, code: str) -> None:
        self.country, self.languages = countries()[code], _spoken_in(code)
        self.number_last = self.country.postcode_first or self.languages[0] != "en"
        # One address asks about its town some ten times.
        self.town = cache(self._town)

    def has(self, trait: str) -> bool:
        return trait in self.country.traits

    def words(self, name: str) -> frozenset[str]:
        return words(name, self.languages)

    def phrase(self, name: str) -> re.Pattern[str]:
        """Finds any phrase of a list in a plain text."""
        return phrase_pattern(name, self.languages)

    def search(self, kind: str, form: str) -> re.Match[str] | None:
        """The leftmost match of a kind of pattern in a plain text, and of those the longest."""
        held, best = _LETTERS.findall(form), None
        for template, language, needed in _templates(kind, self.languages):
            match = (not needed or not needed.isdisjoint(held)) and _compiled(template, language).search(form)
            if match and (not best or (match.start(), -match.end()) < (best.start(), -best.end())):
                best = match
        return best

    def postcode_in(self, text: str, start: int = 0) -> re.Match[str] | None:
        return _postcode_pattern(self.country.code).search(text, start)

    def region(self, text: str) -> Region | None:
        """The region that the text names. In lower case, a short code is more likely a word."""
        found = regions_named(text, self.country.code)
        return found[0] if found and (len(text) > 3 or (text.isascii() and not text.islower())) else None

    def _town(self, name: str, region: Region | None = None) -> Place | None:
        """The largest of this name. With no region to vouch for it, `Vila Nova` is a district and `Home` a link."""
        towns, form = towns_named(bare_town(name), self.country.code, region.code if region else None), plain(name)
        if not towns or towns[0].population >= MIN_POPULATION_DESPITE_NAME:
            return next(iter(towns), None)
        is_district = self.has("districts") and not region and self.phrase("district").match(form)
        is_quarter = self.has("long streets") and self.phrase("district").search(form)
        return None if is_district or is_quarter or (not region and form in self.words("not_a_town")) else towns[0]

    def has_compound_street(self, form: str) -> bool:
        """Whether a word ends in one that means nothing but a street, as `Lindenstraße` does."""
        endings = tuple(self.words("plain_street") & self.words("street_ending"))
        return any(word.rstrip(".").endswith(endings) for word in form.split()) if endings else False

    def opens_district(self, word: str) -> bool:
        return word in self.words("district") and word not in self.words("not_a_town")

    def town_at_end(self, text: str, region: Region | None) -> tuple[str, str] | None:
        """What precedes the longest known town that ends the text, and that town."""
        for gap in list(re.finditer(r"[ -](?=\w)", text))[-MAX_TOWN_WORDS:]:
            rest, town = text[: gap.start()].rstrip(" -"), text[gap.end() :]
            last = re.split("[ -]", plain(rest))[-1].rstrip(".")
            is_joined = last in self.words("connector") or last in self.words("town_prefix")
            # `Jardim Sumaré` is a district, though Sumaré is a town.
            if not is_joined and not (self.has("districts") and self.opens_district(last)) and self.town(town, region):
                return rest, town
        return None

    def town_at_start(self, text: str) -> tuple[str, str] | None:
        """What follows the longest known town that opens the text, and that town."""
        tokens = text.split(" ")
        for size in reversed(range(1, min(len(tokens), MAX_TOWN_WORDS))):
            town, rest = " ".join(tokens[:size]), tokens[size:]
            if plain(rest[0]).rstrip(".") not in self.words("connector") and self.town(town):
                return None if any(word[:1].islower() for word in rest) else (" ".join(rest), town)
        return None


def bare_town(name: str) -> str:
    """A town's name without its postal district: `Paris Cedex 08` gives `Paris`."""
    return _POSTAL_DISTRICT.sub("", name)


def plain(text: str) -> str:
    """Lower case without accents and with one kind of dash, of the same length, so that positions carry over."""
    return text.lower() if text.isascii() else text.translate(_plain_letters())


@cache
def words(name: str, languages: Languages = None) -> frozenset[str]:
    return frozenset(map(plain, entries(f"address.{name}", languages)))


@cache
def phrase_pattern(name: str, languages: Languages = None) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'-]){any_phrase(words(name, languages))}(?![\w'])")


@cache
def _spoken_in(code: str) -> tuple[str, ...]:
    known = languages_of("address")
    return tuple(dict.fromkeys(each for each in (*countries()[code].languages, "en") if each in known))


@cache
def _postcode_pattern(code: str) -> re.Pattern[str]:
    country = countries()[code]
    shape = f"(?i:{country.postcode})" if "plain postcode" in country.traits else country.postcode or "(?!)"
    prefix = rf"\b(?:{code}|{code[0]}) ?[-–] ?|" * country.postcode_first
    label = rf"\b(?P<label>(?i:{any_phrase(words('postcode_label', _spoken_in(code)))}))\b[.: -]{{0,3}}"
    # It may be glued to its region: `NM87401`, `Texas77042`.
    apart = r"(?<![\w$£€#+])(?<!\d[-./ ])|(?<=\b[A-Z]{2})|(?<=[a-z]{3})(?=\d{5})"
    return re.compile(rf"(?:{prefix}{label}|{apart})(?P<code>{shape})(?![\w%]|[-./]\d)")


@cache
def _templates(kind: str, languages: tuple[str, ...]) -> list[tuple[str, str, frozenset[str]]]:
    """Each with its language and the words of which it needs one. Most are then never compiled or tried."""

    def needed(template: str, language: str) -> frozenset[str]:
        phrases = (phrase for name in re.findall(r"\$!(\w+)", template) for phrase in words(name, (language,)))
        return frozenset(max(_LETTERS.findall(phrase), key=len) for phrase in phrases)

    return [(t, code, needed(t, code)) for code in languages for t in entries(f"address.pattern.{kind}", (code,))]


@cache
def _compiled(template: str, language: str) -> re.Pattern[str]:
    parts = section("address.part", (language,))

    def expanded(text: str) -> str:
        return re.sub(r"\$!?([a-z_]+)", lambda name: f"(?:{meaning(name[1])})", text)

    def meaning(name: str) -> str:
        if parts.get(name):
            return expanded(parts[name][0])
        return _WORD if name == "word" else any_phrase(words(name, (language,)))

    return re.compile(f"{_WORD_START}(?:{expanded(template)})")


@cache
def _plain_letters() -> dict[int, str]:
    letters = {code: fold(chr(code)) for code in (*range(0x80), *range(0xC0, 0x250))}
    signs = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("’‘´`", "'") | dict.fromkeys("°˚", "º"))
    return {code: letter for code, letter in letters.items() if len(letter) == 1} | signs
