"""Every address that is connected to here is the test's own, on loopback."""

import pytest

from minerador.page.site import Status
from minerador.sources.crawler import guard
from minerador.sources.crawler.failures import FetchError
from minerador.sources.crawler.guard import Guard

PRIVATE = ["127.0.0.1", "10.1.2.3", "192.168.0.9", "169.254.1.1", "100.64.0.1", "0.0.0.0", "::1", "fe80::1", "fd00::1"]
DISGUISED = ["127.1", "0x7f000001", "2130706433", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"]


@pytest.mark.parametrize("proxied", [False, True])
@pytest.mark.parametrize("address", PRIVATE + DISGUISED)
def test_a_private_address_is_refused_however_written(address, proxied):
    with pytest.raises(FetchError):
        Guard("acme.example", proxied=proxied).check_host(address)


def test_a_name_cannot_turn_private_after_its_first_lookup():
    watch = Guard("acme.example", proxied=False)
    assert watch.admitted("acme.example", ["10.0.0.1", "93.0.0.1"]) == ["93.0.0.1"]
    for host in ("acme.example", "www.acme.example", "other.example"):
        with pytest.raises(FetchError):
            watch.admitted(host, ["10.0.0.1"])


def test_an_intranet_address_that_the_user_gave_opens_only_its_own_zone():
    watch = Guard("intranet.example", proxied=False)
    assert watch.admitted("intranet.example", ["10.0.0.1"]) == ["10.0.0.1"]
    with pytest.raises(FetchError):
        watch.check_host("169.254.1.1")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "localhost.", "a.localhost", "printer", "nas.local"])
@pytest.mark.parametrize("path", ["/", "/robots.txt"])
def test_a_proxy_is_not_asked_for_a_private_host(web, host, path):
    site = web.crawl({"/": web.page("Home"), path: web.redirect(f"http://{host}:{web.port}/secret")})
    assert {request.host for request in web.log} == {"acme.example"}
    assert (site.status, "not followed" in site.reason) == (Status.UNREACHABLE, True)


@pytest.mark.parametrize(("is_public", "requests"), [(True, 0), (False, 3)])
@pytest.mark.parametrize("host", ["inside.example", "127.0.0.2"])
def test_only_a_public_site_is_kept_from_loopback(web, make_web, names, monkeypatch, host, is_public, requests):
    try:
        inside = make_web("127.0.0.2")
    except OSError:
        pytest.skip("this system has one loopback address")
    real = guard._zone_of_address
    if is_public:
        monkeypatch.setattr(guard, "_zone_of_address", lambda at: guard.Zone.PUBLIC if at == "127.0.0.1" else real(at))
    names.update({"acme.example": "127.0.0.1", "inside.example": "127.0.0.2"})
    inside.sites[f"{host}:{inside.port}"] = {"/": web.page("Inside")}
    web.crawl({"/": web.redirect(f"http://{host}:{inside.port}/")}, f"acme.example:{web.port}", proxy=None)
    assert len(inside.log) == requests
