"""Joins what several places say of one product, in time that grows with the number of claims."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from urllib.parse import unquote

from minerador import words
from minerador.fields.claim import Claim, Reading
from minerador.fields.product.memory import one_site, remembered
from minerador.fields.product.outline import HEADINGS
from minerador.fields.product.value import Product, with_quantity
from minerador.fields.product.wording import is_option

_PARTS = tuple(part.name for part in fields(Product))
_PRICE_PARTS = frozenset(
    ("price", "old_price", "from_price", "instalments", "instalment_price", "unit_price", "unit", "tax", "net_price")
)
_MOST_COMPARED = 30
"""Look-alikes are sought among this many products at most, which keeps joining linear."""
_NEAR = 12
"""In lines. A lone entry as near as this to a list is no teaser of it."""

_Key = tuple[object, ...]


@dataclass(eq=False, slots=True)
class _Account:
    """What is known of one product so far. A source is one list on one page."""

    best: Claim
    product: Product
    words: frozenset[str]
    order: int
    sources: set[_Key]

    @property
    def is_stated(self) -> bool:
        """Whether it comes from markup, embedded data or a feed, and from no line of a page."""
        return self.best.line is None

    @property
    def is_passing(self) -> bool:
        """Whether it is a teaser or a sentence, which mostly repeats a product in other words."""
        signs = self.best.signs
        return not self.is_stated and "own_page" not in signs and (not self.is_listed or "like_slogan" in signs)

    @property
    def is_listed(self) -> bool:
        return "in_list" in self.best.signs

    @property
    def is_sites_variant(self) -> bool:
        """The variants that a site itself lists are final, though they may differ in nothing but their stock."""
        return bool(self.product.group) and not self.is_listed

    def absorb(self, other: "_Account") -> None:
        if other.is_passing and other.words != self.words and self.product.name:
            return
        shown = other.product.name if self.is_stated and not other.is_stated and not other.is_passing else None
        if shown and _differ(self.product.price, other.product.price):
            self.best, self.product = other.best, filled(other.product, self.product)
        else:
            self.product = filled(self.product, other.product)
        # Markup is written for search engines; the name that visitors read is the product's, unless it is cut short.
        if shown and not shown.endswith(("...", "…")) and self.product.name != shown and not self.product.group:
            self.product = replace(self.product, name=shown)
        self.order = min(self.order, other.order)
        self.sources |= other.sources


@one_site()
def settle(claims: Iterable[Claim], reading: Reading) -> list[Claim]:
    """One claim for each product, in the order of the pages; then bare mentions, and then the money that lost."""
    accounts: list[_Account] = []
    lost: dict[_Key, Claim] = {}
    for order, claim in enumerate(claims):
        if not is_kept(claim):
            lost.setdefault((claim.value.name, claim.value.price), claim)
        else:
            accounts.append(_Account(claim, claim.value, words_of(claim.value.name), order, {_source(claim)}))
    accounts.sort(
        key=lambda each: (
            not each.product.name,
            each.is_passing,
            each.is_listed,
            each.is_stated,
            -each.best.signs.score,
        )
    )
    # Equal names first, so that `Cola Zero` has found its own twin before `Cola` can pass for it.
    accounts = _joined(accounts, _exact_keys, _same_offer)
    accounts = _joined(accounts, _loose_keys, _same_in_other_words)
    accounts.sort(key=lambda each: (not each.product.name and not each.product.price, each.order))
    whole = ((each.best, with_quantity(each.product, _size_of(each.product))) for each in accounts)
    kept = [best if product is best.value else replace(best, value=product) for best, product in whole]
    for claim in kept if lost else ():
        lost.pop((claim.value.name, claim.value.price), None)
    return kept + sorted(lost.values(), key=lambda claim: -claim.signs.score)


def is_kept(claim: Claim) -> bool:
    return not claim.refusal and claim.is_sure_enough


def filled(product: Product, other: Product) -> Product:
    """The product with its gaps filled from another account of it. Prices come along only if they agree."""
    if product == other:
        return product
    agree = product.price is None or product.price == other.price
    gaps = (part for part in _PARTS if not getattr(product, part) and (agree or part not in _PRICE_PARTS))
    changes = {part: value for part in gaps if (value := getattr(other, part))}
    return replace(product, **changes) if changes else product


@remembered
def words_of(text: str | None) -> frozenset[str]:
    """The words of a name, less the `s` of plurals."""
    return frozenset([word.removesuffix("s") if len(word) > 3 else word for word in words.words_of(text or "")])


def _size_of(product: Product) -> str:
    """A card may give the size on a line of its own."""
    return product.features if product.features and not product.group and is_option(product.features) else ""


def _source(claim: Claim) -> _Key:
    """Cards with headings and plain rows on one page, such as a teaser and the full tariff, may repeat each other."""
    return id(claim.page), claim.method, claim.line is not None and claim.line.element.tag in HEADINGS


def _joined(
    accounts: list[_Account], keys_of: Callable[[_Account], list[_Key]], same: Callable[[_Account, _Account], bool]
) -> list[_Account]:
    kept: list[_Account] = []
    by_key: defaultdict[_Key, list[_Account]] = defaultdict(list)
    coded: defaultdict[_Key, list[_Account]] = defaultdict(list)
    for account in accounts:
        keys = [key for key in keys_of(account) if key[1]]
        # Two stated products with codes are one only if the codes agree, so a feed's are not compared pair by pair.
        has_code = account.is_stated and bool(account.product.sku or account.product.gtin)
        shelves = [
            (shelf, key) for key in keys for shelf in (by_key, coded)[: 1 if has_code and key[0] != "code" else 2]
        ]
        alike = (known for shelf, key in shelves if key in shelf for known in shelf[key][-_MOST_COMPARED:])
        if twin := next((known for known in alike if same(account, known)), None):
            twin.absorb(account)
        else:
            kept.append(account)
            for key in keys:
                (coded if has_code else by_key)[key].append(account)
    return kept


def _exact_keys(account: _Account) -> list[_Key]:
    product, named = account.product, account.words
    return [("link", named, product.url), ("price", named, product.price), ("name", named)]


def _loose_keys(account: _Account) -> list[_Key]:
    product = account.product
    return [
        ("code", product.gtin),
        ("code", product.sku),
        ("link", slug_of(product.url)),
        ("name", account.words),
        ("specialization", product.specialization),
        ("price", product.price),
        ("kind", product.kind),
    ]


def _same_offer(one: _Account, other: _Account) -> bool:
    if one.is_sites_variant and other.is_sites_variant:
        return False
    return not _differ(one.product.price, other.product.price) and _same_goods(one, other)


def _same_goods(one: _Account, other: _Account) -> bool:
    """Whether only names and prices tell two accounts apart. In one list another link or code is another product."""
    a, b = one.product, other.product
    if _differ(a.specialization, b.specialization) or _differ(a.gtin, b.gtin):
        return False
    if not one.sources.isdisjoint(other.sources) and (_differ(a.url, b.url) or _differ(a.sku, b.sku)):
        return False
    return not _differ(slug_of(a.url), slug_of(b.url)) or bool(a.sku and a.sku == b.sku)


def _same_in_other_words(one: _Account, other: _Account) -> bool:
    """One list means two things by two names, while another page or the markup may word one name differently."""
    a, b = one.product, other.product
    if not a.name:
        return a.kind == b.kind and a.specialization in (None, b.specialization) and a.price in (None, b.price)
    if one.is_passing and not other.is_passing and a.price and a.price == b.price:
        is_elsewhere = one.best.method == "sentence" or not _are_neighbours(one.best, other.best)
        may_repeat = "like_slogan" in one.best.signs or (is_elsewhere and not one.words.isdisjoint(other.words))
        return may_repeat and not _differ(a.specialization, b.specialization)
    if (
        one.is_sites_variant
        or other.is_sites_variant
        or not one.sources.isdisjoint(other.sources)
        or not (shared := len(one.words & other.words))
    ):
        return False
    shorter, longer = sorted((len(one.words), len(other.words)))
    has_same_code = bool((a.sku and a.sku == b.sku) or (a.gtin and a.gtin == b.gtin))
    has_same_link = bool(a.url and slug_of(a.url) == slug_of(b.url))
    if _differ(a.price, b.price):
        is_struck_out = other.is_stated and a.old_price == b.price
        return is_struck_out and (has_same_code or has_same_link or shared == longer) and _same_goods(one, other)
    if has_same_code or has_same_link:
        return _same_goods(one, other)
    if a.price is None:
        return False
    if one.best.page is other.best.page and one.best.method != other.best.method:
        return shared >= 0.6 * shorter and 3 * shared >= longer and _same_goods(one, other)
    return shared == shorter and 2 * shared >= longer and _same_goods(one, other)


def _are_neighbours(one: Claim, other: Claim) -> bool:
    return bool(one.page is other.page and one.line and other.line and abs(one.line.number - other.line.number) < _NEAR)


def _differ(one: str | Decimal | None, other: str | Decimal | None) -> bool:
    return one is not None and other is not None and one != other


def slug_of(url: str | None) -> str | None:
    """The end of a product's address, which is the same through whichever category it is reached."""
    if not url:
        return None
    path, _, query = url.partition("#")[0].partition("?")
    last = unquote(path.rstrip("/").rpartition("/")[2]).lower()
    # Where one script serves every product, the query tells them apart.
    is_script = last.endswith((".php", ".asp", ".aspx", ".cfm", ".jsp")) or path.rstrip("/").count("/") == 2
    return (f"{last}?{query}" if is_script and query else last) or None
