"""A postal address."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Address:
    """Any part may be missing. Street and city stand as the site writes them; the country is an ISO code."""

    street: str | None = None
    complement: str | None = None
    district: str | None = None
    city: str | None = None
    region: str | None = None
    postcode: str | None = None
    country: str | None = None
    phone: str | None = None
    """That branch's own number."""

    def __str__(self) -> str:
        parts = (self.street, self.complement, self.district, self.city, self.region, self.postcode, self.country)
        return ", ".join(filter(None, parts))


def read(text: str, country: str | None) -> Address | None:
    """The address in one typed line. `country` applies unless the line points elsewhere."""
    from minerador.fields.address.typed import parse_address

    return parse_address(text, country)


def complete(address: Address) -> Address:
    """The address with its country as an ISO code, if it names one or its other parts leave only one."""
    from minerador.fields.address.typed import complete

    return complete(address)
