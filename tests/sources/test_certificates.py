"""HTTPS, with a certificate authority of the tests' own."""

import ssl
from datetime import UTC, datetime, timedelta

import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.serialization import Encoding, load_pem_private_key, pkcs7

from minerador.page.site import Status
from minerador.sources.loading import NetworkDown

ISSUER = "http://authority.example/issuer"
SAN = x509.SubjectAlternativeName


@pytest.fixture
def root(tmp_path, monkeypatch):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "roots.pem")
    (tmp_path / "roots").mkdir()
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "roots.pem"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path / "roots"))
    return authority


def serving(certificate):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    certificate.configure_cert(context)
    return context


def parsed(authority):
    return x509.load_pem_x509_certificate(authority.cert_pem.bytes())


def without_chain(issuer, host="acme.example", address=ISSUER):
    """A site's certificate that says where its issuer is to be had."""
    plain = issuer.issue_cert(host)
    old = x509.load_pem_x509_certificate(plain.cert_chain_pems[0].bytes())
    access = x509.AccessDescription(
        x509.AuthorityInformationAccessOID.CA_ISSUERS, x509.UniformResourceIdentifier(address)
    )
    extensions = [extension for extension in old.extensions if not isinstance(extension.value, SAN)]
    builder = x509.CertificateBuilder(
        old.issuer, old.subject, old.public_key(), 1, old.not_valid_before_utc, old.not_valid_after_utc, extensions
    )
    builder = builder.add_extension(x509.AuthorityInformationAccess([access]), critical=False)
    builder = builder.add_extension(old.extensions.get_extension_for_class(SAN).value, critical=False)
    signed = builder.sign(load_pem_private_key(issuer.private_key_pem.bytes(), None), hashes.SHA256())
    return trustme.LeafCert(plain.private_key_pem.bytes(), signed.public_bytes(Encoding.PEM), [])


def test_a_trusted_site_is_read_over_https(web, root):
    web.tunnel = serving(root.issue_cert("acme.example"))
    site = web.crawl({"/": web.page("Home")})
    assert (site.pages[0].url, site.notes) == ("https://acme.example/", ())


@pytest.mark.parametrize(
    "encode",
    [
        lambda issuer: issuer.public_bytes(Encoding.DER),
        lambda issuer: issuer.public_bytes(Encoding.PEM),
        lambda issuer: pkcs7.serialize_certificates([issuer], Encoding.DER),
    ],
    ids=["DER", "PEM", "PKCS 7"],
)
def test_a_missing_intermediate_is_fetched_once(web, root, encode):
    issuer = root.create_child_ca()
    web.tunnel = serving(without_chain(issuer))
    web.sites["authority.example"] = {"/issuer": (200, encode(parsed(issuer)))}
    site = web.crawl({"/": web.page("Home")})
    assert (site.pages[0].url, web.asked("authority.example")) == ("https://acme.example/", ["/issuer"])


def test_a_missing_intermediate_is_fetched_without_a_proxy(web, make_web, root):
    issuer, authority = root.create_child_ca(), make_web()
    authority.sites[authority.address] = {"/": (200, issuer.cert_pem.bytes())}
    context = serving(without_chain(issuer, "127.0.0.1", f"http://{authority.address}/"))
    accept = web.server.get_request
    web.server.get_request = lambda: (context.wrap_socket(accept()[0], server_side=True), None)
    assert web.crawl({"/": web.page("Home")}, f"https://{web.address}/", proxy=None).status == Status.OK


def test_the_guard_holds_for_an_issuers_address(web, root):
    issuer = root.create_child_ca()
    web.tunnel = serving(without_chain(issuer, address=f"http://{web.address}/issuer"))
    web.sites[web.address] = {"/issuer": (200, issuer.cert_pem.bytes())}
    site = web.crawl({"/": web.redirect("https://acme.example/")})
    assert ("certificate is not valid" in site.reason, web.asked(web.address)) == (True, [])


@pytest.mark.parametrize("fault", ["own root", "own intermediate", "other name", "expired"])
def test_a_bad_certificate_is_never_believed(web, root, fault):
    stranger = trustme.CA() if fault == "own root" else trustme.CA().create_child_ca()
    web.sites["authority.example"] = {"/issuer": (200, stranger.cert_pem.bytes())}
    certificates = {
        "other name": root.issue_cert("other.example"),
        "expired": root.issue_cert("acme.example", not_after=datetime.now(UTC) - timedelta(days=1)),
    }
    web.tunnel = serving(certificates.get(fault) or without_chain(stranger))
    site = web.crawl({"/": web.redirect("https://acme.example/")})
    assert (site.status, site.temporary) == (Status.UNREACHABLE, True)
    assert "certificate is not valid" in site.reason


@pytest.mark.parametrize("address", ["acme.example", "https://acme.example/"])
def test_a_fall_back_to_http_is_noted(web, root, address):
    web.tunnel = serving(root.issue_cert("other.example"))
    site = web.crawl({"/": web.page("Home")}, address)
    assert site.pages[0].url == "http://acme.example/"
    assert site.notes[0].startswith("read over plain HTTP, because HTTPS failed: its certificate")


def test_an_empty_trust_store_stops_the_run(web, root, tmp_path):
    (tmp_path / "roots.pem").write_text("")
    web.tunnel = serving(root.issue_cert("acme.example"))
    with pytest.raises(NetworkDown, match=r"trust store holds no certificate.*SSL_CERT_FILE"):
        web.crawl({"/": web.page("Home")})


def test_a_proxy_that_inspects_traffic_stops_the_run(web, root):
    hosts = [f"s{n}.example" for n in range(10)]
    web.tunnel = serving(trustme.CA(organization_name="Gatekeeper").issue_cert(*hosts))
    with pytest.raises(NetworkDown, match=r"Gatekeeper.*SSL_CERT_FILE"):
        web.crawl_all(hosts)


def test_a_sites_own_502_in_a_tunnel_is_not_the_proxys(web, root):
    web.tunnel = serving(root.issue_cert("acme.example"))
    assert web.crawl({"/": (502, "", {"Retry-After": 0})}).reason == "HTTP 502"
