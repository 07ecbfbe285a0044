import pytest

from minerador.domains import own_labels, public_suffix, registered_domain


@pytest.mark.parametrize(
    ("host", "domain", "labels", "suffix"),
    [
        ("larkfield.eng.br", "larkfield.eng.br", ("larkfield",), "eng.br"),
        ("Shop.Larkfield.co.uk:8080/x", "larkfield.co.uk", ("shop", "larkfield"), "co.uk"),
        ("loja.açaí.example", "açaí.example", ("loja", "açaí"), "example"),
        ("larkfield.myshopify.com", "larkfield.myshopify.com", ("larkfield",), "myshopify.com"),
        ("github.io", "github.io", ("github",), "io"),
        ("localhost", "localhost", ("localhost",), ""),
        ("127.0.0.1:8000", "127.0.0.1", ("127.0.0.1",), ""),
    ],
)
def test_a_host_is_split_at_its_public_suffix(host, domain, labels, suffix):
    assert (registered_domain(host), own_labels(host), public_suffix(host)) == (domain, labels, suffix)
