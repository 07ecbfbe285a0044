"""Decides a site's country, once, from all that points to one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from minerador.extract.addresses_markup import declared_country
from minerador.page.page import Page
from minerador.places.countries import countries, country_named
from minerador.values.addresses.grammar import languages, plain, words
from minerador.values.addresses.signs import weigh_signs

DOMAIN, LEASED_DOMAIN, MARKUP, DIALLING_CODE, NAMED = 8.0, 0.8, 5.0, 4.0, 2.0
LANGUAGE, DECLARED_REGION, ENOUGH = 2.0, 1.2, 1.0
MAX_PAGES = 6
MAX_NUMBERS = 50
LANGUAGE_SAMPLE = 2500

Votes = Iterator[tuple[str, float]]

# These are sold worldwide for what they spell.
_LEASED = frozenset(
    "ac ag ai am cc cf co cx fm ga gg gl gq im io is it la ly me ml ms nu sh so st tk to tv vc ws".split()
) - {"it"}
_NUMBER = re.compile(r"\d(?:\d[\d .()/-]{1,20}\d|[A-Z]\d| \d[A-Z]{2}|[\d.,]{0,9}\d)")
_INTERNATIONAL = re.compile(r"(?:\+ ?\(?|wa\.me/|phone=|tel:00)([1-9]\d{0,2})[\d ().-]{7,}")
_LETTERS = re.compile(r"[a-z]+")


def decide_country(site_name: str, pages: Sequence[Page]) -> str | None:
    """The ISO code, or None if too little points anywhere. `pages` has the home page first."""
    telling = [*pages[:1], *sorted(pages[1:], key=lambda page: "onta" not in page.url.lower())][:MAX_PAGES]
    numbers = _numbers_in_context(telling)
    scores: Counter[str] = Counter()
    for votes in (_by_domain(site_name), _by_markup(telling), _by_dialling_codes(numbers, telling), _by_names(numbers)):
        for code, weight in votes:
            scores[code] += weight  # type: ignore[assignment]
    scores.update(weigh_signs(numbers))
    scores.update(dict(_by_language(telling)))
    best = max(scores, key=lambda code: (scores[code], countries()[code].population), default=None)
    return best if best and scores[best] >= ENOUGH else None


def _numbers_in_context(pages: Sequence[Page]) -> str:
    """The surroundings of the longest numbers, which is where phones, postcodes and prices are."""
    found: dict[str, str] = {}
    for page in pages:
        text = page.text
        for match in _NUMBER.finditer(text):
            if match[0] not in found:
                found[match[0]] = text[max(0, match.start() - 22) : match.end() + 26]
    longest = sorted(found, key=lambda number: -min(len(number), 5) if number[1:2].isdigit() else -5)
    return "\n".join(found[number] for number in longest[:MAX_NUMBERS])


def _by_domain(site_name: str) -> Votes:
    ending = site_name.partition("/")[0].partition(":")[0].rpartition(".")[2].lower()
    code = "GB" if ending == "uk" else ending.upper()
    if "." in site_name and code in countries():
        yield code, LEASED_DOMAIN if ending in _LEASED else DOMAIN


def _by_markup(pages: Sequence[Page]) -> Votes:
    declared = Counter(
        code
        for page in pages
        for item in page.items
        if "addressCountry" in item.properties
        if (code := declared_country(item))
    )
    yield from ((code, MARKUP * count / declared.total()) for code, count in declared.items())
    for page in pages[:1]:
        # Templates come with en-US, so it says nothing.
        tags = {page.language, page.meta.get("og:locale", "").lower().replace("_", "-")} - {"en-us"}
        regions = {tag[3:].upper() for tag in tags} | {page.meta.get("geo.region", "")[:2].upper()}
        yield from ((code, DECLARED_REGION) for code in sorted(regions) if code in countries())


def _by_dialling_codes(numbers: str, pages: Sequence[Page]) -> Votes:
    links = [
        link.href
        for page in pages
        for link in page.links
        if link.href.startswith("tel:") or "wa" in link.href[:14] or "whatsapp" in link.href[:24]
    ]
    distinct = {
        "".join(filter(str.isdigit, match[0])): match[1]
        for match in _INTERNATIONAL.finditer("\n".join([numbers, *links]))
    }
    found = Counter(
        code
        for digits in distinct.values()
        for size in (1, 2, 3)
        if len(digits) >= size and (code := _dialling_codes().get(digits[:size]))
    )
    for code, count in found.items():
        weight = DIALLING_CODE * count / found.total()
        yield code, weight
        if code == "US":
            yield "CA", weight


def _by_names(numbers: str) -> Votes:
    """A country's name at the end of an address."""
    endings = {part.strip(" .") for part in re.split(r"[,\n|\d-]+", numbers) if 1 < len(part) < 22}
    codes = {code for ending in endings if ending[:1].isupper() and (code := country_named(ending))}
    yield from ((code, NAMED / len(codes)) for code in sorted(codes))


def _by_language(pages: Sequence[Page]) -> Votes:
    """English says nothing; any other language favours the countries that speak it, its homeland a little more."""
    sample = _LETTERS.findall(plain(" ".join(page.text[:LANGUAGE_SAMPLE] for page in pages[:2])[:LANGUAGE_SAMPLE]))
    counts = {code: sum(map(words("common", (code,)).__contains__, sample)) for code in languages()}
    language = max(counts, key=counts.__getitem__)
    if counts[language] < 3:
        language = pages[0].language[:2] if pages else "en"
    if language != "en":
        for code, country in countries().items():
            if language in country.languages[:2] and (country.signs or country.languages[0] == language):
                is_likeliest = code == _LIKELIEST.get(language)
                yield code, LANGUAGE if is_likeliest else LANGUAGE * 0.8


_LIKELIEST = {"pt": "BR", "es": "ES", "fr": "FR", "de": "DE", "it": "IT", "nl": "NL"}


@cache
def _dialling_codes() -> dict[str, str]:
    by_size = sorted(countries().values(), key=lambda country: country.population)
    return {country.dialling_code: country.code for country in by_size if len(country.dialling_code) <= 3}
