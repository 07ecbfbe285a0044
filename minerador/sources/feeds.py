"""The public catalogue feeds of Shopify and WooCommerce: where they are, and how one page leads to the next."""

from collections.abc import Iterator
from typing import Any

from minerador.page.page import Page

_SHOPIFY_PATH = "/products.json"
_SHOPIFY_SIZE = 250
_SHOPIFY_SIGNS = (b"cdn.shopify.com", b"/cdn/shop/", b"Shopify.shop", b"Shopify.theme", b"Shopify.currency")
_WOO_ROUTE = "wc/store/v1/products"
_WOO_SIZE = 100
_WOO_SIGNS = (b"woocommerce", b'content="WooCommerce')
_WORDPRESS_API = "https://api.w.org/"


def is_feed(url: str) -> bool:
    return url.partition("?")[0].endswith(_SHOPIFY_PATH) or _WOO_ROUTE in url


def feed_of(page: Page, platform: str | None) -> str | None:
    """The first page of the feed, if the page or its server shows that the site is such a shop."""
    if platform == "shopify" or any(sign in page.body for sign in _SHOPIFY_SIGNS):
        return page.resolve(f"{_SHOPIFY_PATH}?limit={_SHOPIFY_SIZE}&page=1")
    if any(sign in page.body for sign in _WOO_SIGNS):
        named = (link.get("href") for link in page.root.iter("link") if link.get("rel") == _WORDPRESS_API)
        root = (next(named, None) or "/wp-json/").removesuffix("/")
        return page.resolve(_woo_page(f"{root}/{_WOO_ROUTE}", "catalog_visibility=catalog"))
    return None


def entries_of(feed: Page) -> list[dict[str, Any]] | None:
    """The products or variations on a page of a feed; None if it is no such page."""
    data = feed.feed
    entries = data.get("products") if isinstance(data, dict) else data
    return entries if isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries) else None


def further_pages(feed: Page, entries: list[dict[str, Any]]) -> Iterator[str]:
    """The next page after a full one, and WooCommerce's second feed, which has the prices of variations."""
    series, number = _place(feed.url)
    if number and _is_full(feed, entries):
        yield f"{series}&page={number + 1}"
    if _WOO_ROUTE in feed.url and any(entry.get("variations") or entry.get("type") == "variable" for entry in entries):
        yield _woo_page(feed.url.partition(_WOO_ROUTE)[0] + _WOO_ROUTE, "type=variation")


def ends_before(feed: Page, entries: list[dict[str, Any]], url: str) -> bool:
    """Whether this is the last page of a feed in which the URL would come later."""
    (series, number), (other_series, other_number) = _place(feed.url), _place(url)
    return series == other_series and number < other_number and not _is_full(feed, entries)


def _is_full(feed: Page, entries: list[dict[str, Any]]) -> bool:
    return len(entries) >= (_WOO_SIZE if _WOO_ROUTE in feed.url else _SHOPIFY_SIZE)


def _place(url: str) -> tuple[str, int]:
    series, _, number = url.rpartition("&page=")
    return series, int(number) if number.isdecimal() else 0


def _woo_page(route: str, choice: str) -> str:
    """Without pretty permalinks the route is itself in the query."""
    return f"{route}{'&' if '?' in route else '?'}{choice}&per_page={_WOO_SIZE}&page=1"
