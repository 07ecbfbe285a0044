import pytest

from minerador.domains import own_labels, registered_domain


@pytest.mark.parametrize(
    ("host", "domain", "labels"),
    [
        ("larkfield.eng.br", "larkfield.eng.br", ("larkfield",)),
        ("Shop.Larkfield.co.uk:8080/x", "larkfield.co.uk", ("shop", "larkfield")),
        ("loja.açaí.example", "açaí.example", ("loja", "açaí")),
        ("larkfield.myshopify.com", "larkfield.myshopify.com", ("larkfield",)),
        ("github.io", "github.io", ("github",)),
        ("localhost", "localhost", ("localhost",)),
        ("127.0.0.1:8000", "127.0.0.1", ("127.0.0.1",)),
    ],
)
def test_a_host_is_split_at_its_public_suffix(host, domain, labels):
    assert (registered_domain(host), own_labels(host)) == (domain, labels)
