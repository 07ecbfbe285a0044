"""The one place that decides whether a product is the thing asked for."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import takewhile

from minerador.answers.signs import SAME, Match, Mention, Verdict
from minerador.answers.wanted import Need, Wanted
from minerador.fields.product.value import Product
from minerador.measures import Quantity, pieces_in, quantity_of
from minerador.measures.mentions import Measure, measures_in
from minerador.measures.units import PIECE
from minerador.naming.lexicon import FOODS, NOUNS, Role, languages, listed, speakers
from minerador.naming.name import LONGEST_NAME, Name, read_name
from minerador.naming.tokens import Phrase, tokens
from minerador.text import fold

_SAME_SIZE = Decimal("0.015")
"""Sizes that differ by less are one size, rounded in two units."""
_CRUMBS = re.compile(r"\s*(?:[>»›|]|\s/\s)\s*")
_CAPITALS = re.compile(r"(?:[^\Wa-zà-ÿ]+\b[\s.'&-]*)+(?=.*[a-z]{3})")
_SERVING = (Role.ACCESSORY, Role.SERVICE)


def title(product: Product) -> str:
    return product.name or " ".join(filter(None, (product.kind, product.specialization)))


def searched_text(product: Product) -> str:
    """All that a product is found by. The features of a variant are its options."""
    codes = product.brand, product.sku, product.gtin, product.mpn
    parts = product.name, product.kind, product.specialization, *codes, _category(product), _options(product)
    return " ".join(filter(None, parts))


def quantity(product: Product) -> Quantity | None:
    """Records of the first release hold none, and get theirs here."""
    if product.quantity and product.quantity_unit:
        return Quantity(product.quantity, product.quantity_unit)
    return quantity_of(product.name, product.price, product.unit_price, product.unit)


def amount_in(product: Product, unit: str) -> Quantity | None:
    """How much of this unit the price buys. Whatever is not sold as several pieces is one."""
    found = quantity(product)
    if found and found.unit == unit:
        return found
    return Quantity(Decimal(pieces_in(title(product)) if found else 1), PIECE) if unit == PIECE else None


class Matcher:
    """Judges products that have all the words."""

    def __init__(self, wanted: Wanted) -> None:
        self.wanted = wanted
        head = wanted.head.spellings if wanted.head else None
        self._same = _Phrases(head.same if head else ())
        self._head = _Phrases(head.same | head.looser if head else ())
        self._broader = _Phrases(head.broader if head else ())
        self._needs = [(need, _Phrases(need.phrases)) for need in wanted.needs if need is not wanted.head]
        has_state = wanted.role is Role.INGREDIENT and not _is_any(wanted.name, "spooned")
        self._odd_unit = ("kg" if _is_any(wanted.name, "poured") else "l") if has_state else None

    def judge(self, product: Product) -> Verdict:
        name = read_name(product.group or title(product), self.wanted.name.language)
        verdict = self._by_name(product, name)
        shelf = self._by_category(product)
        if verdict is None:
            verdict = self._unnamed(product, name, shelf)
        elif shelf and verdict.match is not Match.RELATED and shelf.match is not Match.LIKELY:
            verdict = shelf
        others = *self._by_other_words(name), *self._by_size(product), *self._by_state(product)
        return max((verdict, *others), key=lambda each: each.match)

    def _by_name(self, product: Product, name: Name) -> Verdict | None:
        """None if the name lacks the word."""
        brand = _Phrases([tokens(product.brand)]).positions(name.tokens) if product.brand else frozenset()
        found = self._head.positions(name.tokens)
        if not found or (found <= brand and self.wanted.role not in NOUNS):
            return None
        own = found | self._broader.positions(name.tokens)
        asked = own.union(brand, _capitals(product, name), *(each.positions(name.tokens) for _, each in self._needs))
        measured = any(term.role is Role.PACKAGING for term in name.terms) and quantity(product) is not None
        spelling = [at for at, term in enumerate(name.terms) if not found.isdisjoint(range(term.start, term.end))]
        mentions = (at for at in spelling if not _modifies(name, at, spelling))
        verdict = min((Mention(self.wanted, name, at, own, asked, measured).verdict() for at in mentions), default=SAME)
        return verdict if self._same.positions(name.tokens) else max(verdict, Verdict(Match.LIKELY, "a like kind"))

    def _by_category(self, product: Product) -> Verdict | None:
        """Same if the shop files it under the thing, doubtful if under its accessories, likely if under several."""
        if not (category := _category(product)):
            return None
        name = read_name(category, self.wanted.name.language)
        several = any(term.joined or term.part for term in name.terms)
        verdict = self._by_name(Product(category), name)
        if several:
            return verdict and Verdict(Match.LIKELY, f"in {category}")
        if verdict:
            return (
                SAME if verdict.match is Match.SAME else Verdict(min(verdict.match, Match.DOUBTFUL), f"in {category}")
            )
        uneaten = (name.is_among(term, use) for term in name.terms for use in ("not_eaten", "animals"))
        serves = name.head and name.head.role in _SERVING and self.wanted.role is Role.DURABLE
        return (
            Verdict(Match.DOUBTFUL, f"in {category}")
            if serves or (self.wanted.role in FOODS and any(uneaten))
            else None
        )

    def _unnamed(self, product: Product, name: Name, shelf: Verdict | None) -> Verdict:
        """The word is that of its options, kind, category, brand or code."""
        noun, role = name.head, self.wanted.role
        if role in NOUNS and product.group and self._head.positions(tokens(f"{product.name} {product.features}")):
            return Verdict(Match.DOUBTFUL, "one of its options")
        is_model = noun and noun.role is not Role.SERVICE and noun.end - noun.start == 1 and product.specialization
        if noun and is_model and not languages()[name.language].is_plural(noun.text):  # A tyre called Grip 195/65R15.
            return Verdict(Match.LIKELY, noun.text) if role in NOUNS else SAME
        if noun and role in NOUNS:
            return Verdict(Match.DOUBTFUL if noun.role is role else Match.RELATED, noun.text)
        if noun and noun.role is Role.SERVICE:
            return Verdict(Match.RELATED, noun.text)
        shelved = shelf and not self._head.positions(tokens(f"{product.kind or ''} {product.brand or ''}"))
        return shelf if shelf and shelved else SAME

    def _by_other_words(self, name: Name) -> Iterator[Verdict]:
        for need, phrases in self._needs if any(term.under for term in name.terms) else ():
            found = phrases.positions(name.tokens)
            places = [term.under for term in name.terms if term.start in found]
            if need.term and not need.term.under and places and set(places) == {Role.ADDITION} and _is_noun(need):
                yield Verdict(Match.LIKELY, f"with {need.term.text}")
        if not self.wanted.has_code:
            return
        codes = [each for need, each in (*self._needs, (self.wanted.head, self._head)) if need and not need.term]
        asked = self._head.positions(name.tokens).union(*(each.positions(name.tokens) for _, each in self._needs))
        for at in {at + 1 for each in codes for at in each.positions(name.tokens)}:
            for word in takewhile(listed("grades", name.language).__contains__, name.tokens[at:]):
                if not any(name.tokens[each] == word for each in asked):
                    yield Verdict(Match.DOUBTFUL, f"the {word} model")

    def _by_state(self, product: Product) -> Iterator[Verdict]:
        """Honey by the litre is a liqueur, and milk by the gram is chocolate."""
        if self._odd_unit and product.quantity_unit in (None, self._odd_unit):
            stated = measures_in(fold(title(product)[:LONGEST_NAME]))
            if {each.each.unit for each in stated if each.metric} == {self._odd_unit}:
                yield Verdict(Match.LIKELY, "sold by weight" if self._odd_unit == "kg" else "a liquid")

    def _by_size(self, product: Product) -> Iterator[Verdict]:
        if not (self.wanted.sizes or self.wanted.count):
            return
        text = " ".join(filter(None, (product.name, product.specialization, _options(product))))[:LONGEST_NAME]
        stated, total, pieces = measures_in(fold(text)), quantity(product), pieces_in(text)
        if total and total.unit == PIECE:
            pieces = int(total.amount)
        for size in self.wanted.sizes:
            yield _size_verdict(size, stated, total, several=pieces > 1 and not self.wanted.count)
        if self.wanted.count not in (None, pieces):
            yield Verdict(Match.RELATED, "another pack size")


def _modifies(name: Name, at: int, spelling: list[int]) -> bool:
    """As `ceiling` does in `ceiling fan`."""
    head = at - 1 if name.head_first else at + 1
    return head in spelling and name.terms[head].part == name.terms[at].part and not name.terms[head].under


def _size_verdict(size: Measure, stated: list[Measure], total: Quantity | None, *, several: bool) -> Verdict:
    if any(_is_near(size.each, each.each) and size.times in (1, each.times) for each in stated):
        is_multipack = several and size.times == 1 and total and total.unit == size.each.unit
        return Verdict(Match.LIKELY, "a multipack") if is_multipack else SAME
    if total and _is_near(size.each.times(size.times), total):
        return Verdict(Match.LIKELY, "that much in all") if several and size.times == 1 else SAME
    return Verdict(Match.RELATED, "another size" if stated or total else "no size given")


def _is_near(wanted: Quantity, found: Quantity) -> bool:
    return wanted.unit == found.unit and abs(wanted.amount - found.amount) <= wanted.amount * _SAME_SIZE


def _is_any(name: Name, list_name: str) -> bool:
    return any(word in listed(list_name, code) for word in name.tokens for code in speakers().get((word,), ()))


def _is_noun(need: Need) -> bool:
    return need.term is not None and need.term.role in NOUNS


def _category(product: Product) -> str | None:
    """The last step of a trail such as `Home > Tools > Saws`."""
    return product.category and _CRUMBS.split(product.category)[-1]


def _options(product: Product) -> str | None:
    return product.features if product.group else None


def _capitals(product: Product, name: Name) -> Iterable[int]:
    """Shops in Spain and Italy lead with the brand in capitals: `ASTURIANA leche desnatada`."""
    lead = _CAPITALS.match(title(product)[:LONGEST_NAME]) if name.head_first else None
    return range(len(tokens(lead[0]))) if lead else ()


class _Phrases:
    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._by_first_word = defaultdict(list)
        for phrase in filter(None, phrases):
            self._by_first_word[phrase[0]].append(phrase)

    def positions(self, words: Phrase) -> frozenset[int]:
        """Those of the words that are part of a phrase."""
        return frozenset(
            at
            for start, word in enumerate(words)
            if word in self._by_first_word
            for phrase in self._by_first_word[word]
            if words[start : start + len(phrase)] == phrase
            for at in range(start, start + len(phrase))
        )
