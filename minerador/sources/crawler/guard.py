"""Keeps a public site from steering the crawler to a private address."""

import ipaddress
import socket
from enum import StrEnum
from functools import lru_cache

from minerador.page.site import Status
from minerador.sources.crawler.failures import Cause, FetchError
from minerador.sources.names import without_www

_PRIVATE_SUFFIXES = (".local", ".internal", ".lan", ".home.arpa", ".localdomain")
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class Zone(StrEnum):
    PUBLIC = "public"
    PRIVATE = "private"
    LOOPBACK = "loopback"
    LINK_LOCAL = "link-local"


class Guard:
    """A crawl may reach the public web, and the zone in which the user's own address lies."""

    def __init__(self, given_host: str, *, proxied: bool) -> None:
        self._given_host = without_www(given_host)
        self._proxied = proxied
        # Without a proxy, a name's zone is that of its first look-up: it cannot change its address later to get in.
        self._given_zone = _zone_of_name(given_host) if proxied else _zone_of_address(given_host)

    def check_host(self, host: str) -> None:
        """Judges what can be told without a look-up. A proxy does the look-ups, so with one this is the only check."""
        zone = _zone_of_name(host) if self._proxied else _zone_of_address(host)
        if zone and not self._allows(zone):
            raise _refusal(host, zone)

    def admitted(self, host: str, addresses: list[str]) -> list[str]:
        """Those of a name's addresses that may be connected to."""
        if self._proxied:
            return addresses  # The only name looked up here is the proxy's.
        zones = [_zone_of_address(address) or Zone.PRIVATE for address in addresses]
        if self._given_zone is None and without_www(host) == self._given_host:
            self._given_zone = Zone.PUBLIC if Zone.PUBLIC in zones else zones[0]
        allowed = [address for address, zone in zip(addresses, zones, strict=True) if self._allows(zone)]
        if not allowed:
            raise _refusal(host, zones[0])
        return allowed

    def _allows(self, zone: Zone) -> bool:
        return zone in (Zone.PUBLIC, self._given_zone)


def _refusal(host: str, zone: Zone) -> FetchError:
    return FetchError(f"it leads to {host}, a {zone} address, which is not followed", Cause.RULE, Status.UNREACHABLE)


def _zone_of_name(host: str) -> Zone:
    host = host.rstrip(".")
    if zone := _zone_of_address(host):
        return zone
    if host == "localhost" or host.endswith(".localhost"):
        return Zone.LOOPBACK
    return Zone.PRIVATE if "." not in host or host.endswith(_PRIVATE_SUFFIXES) else Zone.PUBLIC


@lru_cache(maxsize=256)
def _zone_of_address(host: str) -> Zone | None:
    """None for a name. `127.1` and `0x7f000001` are addresses, since the system reads them so."""
    address: ipaddress.IPv4Address | ipaddress.IPv6Address
    try:
        address = ipaddress.IPv6Address(host) if ":" in host else ipaddress.IPv4Address(socket.inet_aton(host))
    except (OSError, ValueError):
        return Zone.PRIVATE if ":" in host or host.replace(".", "").isdigit() else None
    if isinstance(address, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    if address.is_loopback or address.is_unspecified:
        return Zone.LOOPBACK
    if address.is_link_local:
        return Zone.LINK_LOCAL
    return Zone.PUBLIC if address.is_global and not address.is_multicast else Zone.PRIVATE
