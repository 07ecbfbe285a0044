"""The part of a host name that somebody registered, by the Public Suffix List that tldextract carries."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tldextract import TLDExtract


def registered_domain(host: str) -> str:
    """`larkfield.eng.br` for `shop.larkfield.eng.br`. A number, or a name without a dot, is its own."""
    return ".".join(filter(None, _parts(host)[1:]))


def own_labels(host: str) -> tuple[str, ...]:
    """The labels before the public suffix, the registered one last: `shop` and `larkfield`."""
    subdomain, label, _ = _parts(host)
    return tuple(filter(None, (*subdomain.split("."), label)))


def _parts(host: str) -> tuple[str, str, str]:
    """A site's name will do for a host: its port and folder are left out."""
    parts = _extractor()(host.lower())
    if not parts.domain:
        label, _, suffix = parts.suffix.partition(".")
        return "", label, suffix
    if parts.suffix or not parts.subdomain:
        return parts.subdomain, parts.domain, parts.suffix
    # The list's own rule for an ending that it does not hold, such as `example`: the last label is the suffix.
    subdomain, _, label = parts.subdomain.rpartition(".")
    return subdomain, label, parts.domain


@cache
def _extractor() -> "TLDExtract":
    from tldextract import TLDExtract

    return TLDExtract(cache_dir=None, suffix_list_urls=(), include_psl_private_domains=True)
