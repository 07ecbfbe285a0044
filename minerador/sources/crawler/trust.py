"""Which certificates are believed. Checking is never switched off; a chain that lacks a link is completed."""

import os
import ssl
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import cached_property
from pathlib import Path

from minerador.sources.outage import NetworkDown

_SETTINGS = ("SSL_CERT_FILE", "SSL_CERT_DIR")
_SUSPICIOUS_HOSTS = 10


class Trust:
    """Shared by all the sites of one crawler."""

    def __init__(self) -> None:
        self.has_verified = False
        self._hosts_by_unknown_issuer: defaultdict[str, set[str]] = defaultdict(set)

    @cached_property
    def context(self) -> ssl.SSLContext:
        """The system's authorities and Mozilla's, unless the user names their own."""
        import certifi

        context = ssl.create_default_context()
        if not any(name in os.environ for name in _SETTINGS):
            context.load_verify_locations(certifi.where())
        # Python 3.13 refuses sloppy certificates that browsers take.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
        context.set_alpn_protocols(["http/1.1"])
        return context

    @cached_property
    def _roots(self) -> list[bytes]:
        """As they were before any link was added."""
        return self.context.get_ca_certs(binary_form=True)

    async def complete(self, host: str, certificate: bytes, download: Callable[[str], Awaitable[bytes]]) -> bool:
        """Whether the issuers that the certificate names lead to a trusted root. If so, they are known from now on."""
        from minerador.sources.crawler import chains

        self._check_store()
        chain = await chains.fetch_chain(certificate, download)
        if issuers := chains.verified_issuers(host, chain, self._roots):
            self.context.load_verify_locations(cadata=issuers)
            return True
        if issuer := chains.last_issuer(chain):
            self._suspect(issuer, host)
        return False

    def _check_store(self) -> None:
        folder = ssl.get_default_verify_paths().capath
        if not self.context.cert_store_stats()["x509"] and not (folder and any(Path(folder).iterdir())):
            settings = " and ".join(name for name in _SETTINGS if name in os.environ)
            raise NetworkDown(
                f"the trust store holds no certificate, so no HTTPS site can be checked. Mend or unset {settings}"
            )

    def _suspect(self, issuer: str, host: str) -> None:
        hosts = self._hosts_by_unknown_issuer[issuer]
        hosts.add(host.removeprefix("www."))
        if len(hosts) >= _SUSPICIOUS_HOSTS and not self.has_verified:
            raise NetworkDown(
                f"no certificate could be trusted, and those of {len(hosts)} sites come from {issuer!r}. If a proxy "
                "or a virus scanner inspects your traffic, set SSL_CERT_FILE to a file with its certificate"
            )
