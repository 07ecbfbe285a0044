"""Reads pasted web addresses. Nothing that comes from a browser is ever taken for a path on this machine."""

from collections.abc import Iterable

from minerador.errors import MineradorError
from minerador.sources.names import web_address

_MOST_NAMED = 3


def pasted_addresses(lines: Iterable[str]) -> list[str]:
    """Each as a URL. A line may hold several, set apart by spaces, commas or semicolons."""
    found, wrong = [], []
    for line in filter(None, map(str.strip, lines)):
        words = line.split() if "/" in line else line.replace(",", " ").replace(";", " ").split()
        addresses = [address for word in words if (address := web_address(word))]
        if len(addresses) == len(words):
            found += addresses
        else:
            wrong.append(line)
    if wrong:
        named = ", ".join(f"“{line[:60]}”" for line in wrong[:_MOST_NAMED])
        more = f" and {len(wrong) - _MOST_NAMED:,} more" if len(wrong) > _MOST_NAMED else ""
        verdict = "is not a web address" if len(wrong) == 1 else "are not web addresses"
        raise MineradorError(f"{named}{more} {verdict}; write each like example.com, one to a line")
    return found
