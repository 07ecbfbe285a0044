"""When two sites belong to one firm."""

from minerador.fields.address.comparing import ComparedAddress
from minerador.fields.address.value import Address
from minerador.fields.name.value import name_key
from minerador.knowledge.keys import phrase
from minerador.record.company import Company


def firm_keys(company: Company) -> set[str]:
    """Two sites are one firm if they share a key: a tax number, or a legal name with a street and its town."""
    keys = {f"tax {''.join(filter(str.isalnum, number.upper()))}" for number in company.tax_ids}
    if company.legal_name:
        name = name_key(company.legal_name)
        for address in (each for each in company.addresses if each.street):
            door = _door(address)
            keys.update(f"name {name} at {door} in{phrase(town)}" for town in (address.city, address.postcode) if town)
    return keys


def _door(address: Address) -> str:
    """Without the kind of street, which one site shortens and another spells out."""
    compared = ComparedAddress(address)
    return " ".join((*compared.numbers, *sorted(compared.sides), *compared.names))
