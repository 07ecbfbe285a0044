"""Decides a site's country, once, from all that points to one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice

from minerador.fields.address.declared import declared_country
from minerador.fields.address.locators import is_drawn_by_scripts, stores_in
from minerador.fields.address.text.grammar import plain, words
from minerador.fields.page_topics import CONTACT_LETTERS
from minerador.fields.weights import weights
from minerador.page.page import Page
from minerador.places.countries import countries, country_named
from minerador.places.gazetteer import large_towns_named, towns_named
from minerador.places.regions import regions_named
from minerador.places.signs import countries_with_signs, weigh_signs
from minerador.words import entries, languages_of

ENOUGH, DOUBTFUL, LIKELY, BEYOND_DOUBT = 1.0, 3.5, 6.0, 9.0
"""Sums of votes, on the scale of `ontology/weights/country.toml`."""

MAX_PAGES = 6
MAX_NUMBERS_PER_PAGE = 500
MAX_NUMBERS = 30
LANGUAGE_SAMPLE = 1200
MIN_COMMON_WORDS = 3
MAX_TOWNS, TOWN_SAMPLE, MIN_POPULATION = 40, 10_000, 100_000

Votes = Iterable[tuple[str, float]]

_NUMBER = re.compile(r"[0-9](?:\d[\d .()/-]{1,20}\d|[A-Z]\d| \d[A-Z]{2}|(?<=[$£₹]\d)|(?<=[$£₹] \d))")
_INTERNATIONAL = re.compile(r"(?:\+ ?\(?|wa\.me/(?=\d{11})|phone=(?=\d{11}))([1-9][\d ().-]{8,20})")
_PHONE_LINK = re.compile(r"tel:|https?://(?:wa\.me|\w+\.whatsapp\.com)/")
_BETWEEN_NAMES = re.compile(r"[,\n|\d-]+")
_PLACE = r"[A-ZÀ-Þ][^\W\d]+(?: [A-ZÀ-Þ][^\W\d]+){0,2}"
_TOWN = re.compile(rf"(?:[,\d] |\n(?!Serving)|\b(?:in|[Ss]erving) )({_PLACE})(?:, ({_PLACE}))?(?=(\.?\n)?)")


def decide_country(site_name: str, pages: Sequence[Page]) -> str | None:
    """The ISO code, or None if too little points anywhere. `pages` has the home page first."""
    telling = [*pages[:1], *sorted(pages[1:], key=lambda page: CONTACT_LETTERS not in page.url.lower())][:MAX_PAGES]
    scores: dict[str, float] = defaultdict(float)
    for votes, decisive in _rounds(site_name, telling):
        for code, weight in votes:
            scores[code] += weight
        if max(scores.values(), default=0) >= decisive:
            break
    best = max(scores, key=lambda code: (scores[code], countries()[code].population), default=None)
    return best if best and scores[best] >= ENOUGH else None


def _rounds(site_name: str, pages: Sequence[Page]) -> Iterator[tuple[Votes, float]]:
    """The evidence, cheapest first, each with the score that makes the rest needless."""
    language = _language_of(pages)
    yield chain(_by_domain(site_name), _by_markup(pages), _by_language(language)), BEYOND_DOUBT
    numbers = _numbers_in_context(pages)
    yield _by_dialling_codes(numbers, pages), BEYOND_DOUBT
    speaking = [code for code in countries_with_signs() if language in countries()[code].languages]
    yield weigh_signs(numbers, speaking).items(), LIKELY
    others = [code for code in countries_with_signs() if code not in speaking]
    yield chain(weigh_signs(numbers, others).items(), _by_names(numbers)), DOUBTFUL
    stores = "\n".join(
        f"{store} {store.phone}"
        for page in pages[:2]
        if is_drawn_by_scripts(page)
        for store in stores_in(page)[:MAX_NUMBERS]
    )
    yield chain(weigh_signs(stores, countries_with_signs()).items(), _by_towns(pages)), ENOUGH


def _by_domain(site_name: str) -> Votes:
    ending = site_name.partition("/")[0].partition(":")[0].rpartition(".")[2].lower()
    if "." in site_name and (code := _by_ending().get(ending)):
        yield code, _weight("leased_domain" if ending in entries("country.leased_domains") else "own_domain")


def _by_markup(pages: Sequence[Page]) -> Votes:
    items = (item for page in pages for item in page.items if "addressCountry" in item.properties)
    yield from _shared("in_markup", Counter(filter(None, map(declared_country, items))))
    for page in pages[:1]:
        # Templates come with en-US, so it says nothing.
        tags = {page.language, page.meta.get("og:locale", "").lower().replace("_", "-")} - {"en-us"}
        regions = {tag[3:].upper() for tag in tags} | {page.meta.get("geo.region", "")[:2].upper()}
        yield from ((code, _weight("declared_locale")) for code in sorted(regions) if code in countries())


def _by_names(numbers: str) -> Votes:
    endings = {part.strip(" .") for part in _BETWEEN_NAMES.split(numbers) if 1 < len(part) < 22}
    return _shared("named", Counter(filter(None, (country_named(name) for name in endings if name[:1].isupper()))))


def _numbers_in_context(pages: Sequence[Page]) -> str:
    """The surroundings of phones, postcodes and prices. Of many, those of each shape take turns."""
    by_shape: dict[int, dict[str, str]] = defaultdict(dict)
    for page in pages:
        for match in islice(_NUMBER.finditer(page.text), MAX_NUMBERS_PER_PAGE):
            context = page.text[max(0, match.start() - 20) : match.end() + 24]
            by_shape[len(match[0])].setdefault(match[0], context)
    turns = sorted((turn, text) for texts in by_shape.values() for turn, text in enumerate(texts.values()))
    return "\n".join(text for _, text in turns[:MAX_NUMBERS])


def _by_dialling_codes(numbers: str, pages: Sequence[Page]) -> Votes:
    links = {link.href for page in pages for link in page.links if _PHONE_LINK.match(link.href)}
    phones = {"".join(filter(str.isdigit, phone))[:9] for phone in _INTERNATIONAL.findall("\n".join([numbers, *links]))}
    found = Counter(filter(None, (_by_dialling_code().get(phone[:size]) for phone in phones for size in (1, 2, 3))))
    for code, weight in _shared("dialling_code", found):
        yield code, weight
        if code == "US":
            yield "CA", weight


def _language_of(pages: Sequence[Page]) -> str:
    sample = " ".join(page.text[:LANGUAGE_SAMPLE] for page in pages[:2])[:LANGUAGE_SAMPLE]
    seen = Counter(sample.lower().split())
    commonest = {code: entries("country.commonest_words", (code,)) for code in languages_of("country")}
    counts = {code: sum(map(seen.__getitem__, listed)) for code, listed in commonest.items()}
    language = max(counts, key=counts.__getitem__)
    if counts[language] >= MIN_COMMON_WORDS:
        return language
    return (pages[0].language[:2] if pages else "") or "en"


@cache
def _by_language(language: str) -> Votes:
    """English says nothing; any other language favours the countries that speak it, one of them a little more."""
    speaking = (code for code, each in countries().items() if language in each.languages[: 3 if each.signs else 1])
    home = entries("country.homeland", (language,))
    return [(c, _weight("home_of_language" if c in home else "speaks_language")) for c in speaking if language != "en"]


def _by_towns(pages: Sequence[Page]) -> Votes:
    """Places are named for many reasons, so they are heard only when little else speaks."""
    text = "".join(f"\n{page.title}\n{page.text[-TOWN_SAMPLE:]}\n" for page in pages[:2])
    mentions = {match[0]: match for match in _TOWN.finditer(text) if match[2] or match[0][0] != "\n"}
    votes: dict[tuple[str, str], float] = {}
    for match in islice(mentions.values(), MAX_TOWNS):
        town, area, ends_line = match.groups()
        regions = [each for each in regions_named(area or "") if towns_named(town, each.country, each.code)]
        name = area or town
        if regions:
            votes[regions[0].country, town] = _weight("town_with_region")
        elif plain(name) not in words("not_a_town"):
            for place in large_towns_named(name)[:1]:
                if place.population >= MIN_POPULATION:
                    votes.setdefault(
                        (place.country, name), _weight("town_ending_line" if ends_line else "town_in_prose")
                    )
    totals: dict[str, float] = defaultdict(float)
    for (code, _), weight in votes.items():
        totals[code] += weight
    yield from ((code, min(total, DOUBTFUL)) for code, total in totals.items())


def _weight(sign: str) -> float:
    return weights("country").of_sign[sign]


def _shared(sign: str, counts: Counter[str]) -> Votes:
    return ((code, _weight(sign) * count / counts.total()) for code, count in sorted(counts.items()))


@cache
def _by_ending() -> dict[str, str]:
    return {country.domain: country.code for country in sorted(countries().values(), key=lambda each: each.population)}


@cache
def _by_dialling_code() -> dict[str, str]:
    by_size = sorted(countries().values(), key=lambda country: country.population)
    return {country.dialling_code: country.code for country in by_size}
