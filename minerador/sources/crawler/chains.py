"""Follows a certificate's "CA Issuers" addresses (RFC 5280, section 4.2.2.1), as browsers do."""

import ipaddress
import warnings
from collections.abc import Awaitable, Callable
from contextlib import suppress

from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7
from cryptography.x509.oid import AuthorityInformationAccessOID
from cryptography.x509.verification import Criticality, ExtensionPolicy, PolicyBuilder, Store, VerificationError

_MAX_ISSUERS = 3
_UNREADABLE = (ValueError, x509.InvalidVersion, x509.DuplicateExtension, x509.ExtensionNotFound)


async def fetch_chain(leaf: bytes, download: Callable[[str], Awaitable[bytes]]) -> list[x509.Certificate]:
    """The certificate, then its issuers as far as they can be had. None of them is believed yet."""
    chain = _certificates(leaf)
    for _ in range(_MAX_ISSUERS):
        address = _issuer_address(chain[-1]) if chain else None
        issuers = _certificates(await download(address)) if address else []
        if not issuers:
            break
        chain += issuers
    return chain


def verified_issuers(host: str, chain: list[x509.Certificate], roots: list[bytes]) -> bytes:
    """The links between the first certificate and one of the roots, as DER. Nothing unless the whole path holds."""
    if len(chain) < 2:
        return b""
    store = [certificate for root in roots for certificate in _certificates(root)]
    # The site's own certificate is OpenSSL's to judge, when we connect again.
    lenient = ExtensionPolicy.permit_all().require_present(x509.SubjectAlternativeName, Criticality.AGNOSTIC, None)
    policy = PolicyBuilder().extension_policies(ca_policy=ExtensionPolicy.webpki_defaults_ca(), ee_policy=lenient)
    try:
        path = policy.store(Store(store)).build_server_verifier(_subject(host)).verify(chain[0], chain[1:])
    except (VerificationError, ValueError):
        return b""
    return b"".join(issuer.public_bytes(Encoding.DER) for issuer in path[1:-1])


def last_issuer(chain: list[x509.Certificate]) -> str | None:
    """Whom the chain rests on; nobody if the site signed its own certificate."""
    with suppress(ValueError):
        if chain and chain[0].issuer != chain[0].subject:
            return chain[-1].issuer.rfc4514_string()
    return None


def _certificates(data: bytes) -> list[x509.Certificate]:
    """Authorities publish DER, PEM and PKCS #7."""
    with warnings.catch_warnings(action="ignore"):  # Some old roots have serial numbers that are now forbidden.
        with suppress(*_UNREADABLE):
            return [x509.load_der_x509_certificate(data)]
        for load in (x509.load_pem_x509_certificates, pkcs7.load_der_pkcs7_certificates):
            with suppress(*_UNREADABLE):
                return load(data)
    return []


def _issuer_address(certificate: x509.Certificate) -> str | None:
    with suppress(*_UNREADABLE):
        for access in certificate.extensions.get_extension_for_class(x509.AuthorityInformationAccess).value:
            is_issuer = access.access_method == AuthorityInformationAccessOID.CA_ISSUERS
            if is_issuer and (address := str(access.access_location.value)).startswith("http://"):
                return address
    return None


def _subject(host: str) -> x509.DNSName | x509.IPAddress:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)
