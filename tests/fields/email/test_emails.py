import pytest

SALES = "sales@harbortire.example"


def cloudflare(address, key=0x5A):
    return bytes([key, *(byte ^ key for byte in address.encode())]).hex()


@pytest.mark.parametrize(
    "html",
    [
        "Write to Sales@HarborTire.example.",
        "<a href='MAILTO: sales%40harbortire.example?subject=Hi&cc=x@y.example'>Write</a>",
        "<a href='mailto:sales@harbortyre.example'>sales@harbortire.example</a>",
        "sales<span>@</span>harbortire<span style='display:none'>nospam</span>.example",
        "<b>Email</b>sales@harbortire.example",
        "E-mail-sales@harbortire.example",
        "714-555-0142-sales@harbortire.example",
        "sales [at] harbortire [dot] example",
        "sales(at)harbortire.example",
        "sales AT harbortire DOT example",
        "sales arroba harbortire ponto example",
        "sales @ harbortire.example",
        f"<a href='/cdn-cgi/l/email-protection#{cloudflare(SALES)}'>Write</a>",
        f"<span data-cfemail='{cloudflare(SALES)}'>[email&#160;protected]</span>",
        "<script>var a='sales'; var b='harbortire.example'; document.write('<a href=mailto:'+a+'@'+b+'>')</script>",
        "<script>var m='s&#97;les'+'&#64;'; m=m+'harbortire'+'&#46;'+'example'; x.innerHTML='mailto:'+m</script>",
        '<script type=application/ld+json>{"@type":"Store","email":"mailto:sales@harbortire.example"}</script>',
    ],
)
def test_addresses_as_sites_write_them(found, html):
    assert found("emails", html) == [SALES]


@pytest.mark.parametrize(
    "html",
    [
        "name@example.com",
        "contato@seudominio.com.br",
        "john.doe@gmail.com",
        "logo@2x.png",
        "Follow us @harbortire.shop",
        "Follow us @ harbortire.example",
        "Visit us at harbortire.example",
        "webmaster@harbortire.example",
        "support@colorlib.com",
        "<!-- old@harbortire.example --><input placeholder='ann@harbortire.example'>",
    ],
)
def test_what_is_no_address_of_the_company(found, html):
    assert found("emails", html) == []


def test_an_address_at_the_sites_domain_comes_first(found):
    assert found("emails", f"<p>harbor82@gmail.com</p><p>{SALES}</p>") == [SALES, "harbor82@gmail.com"]
