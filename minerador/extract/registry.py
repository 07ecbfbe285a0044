"""The extractors, by the names that the ontology calls them."""

from collections.abc import Callable, Iterable

from minerador.fields import custom, description
from minerador.fields.address import find as addresses
from minerador.fields.claim import Claim, Reading
from minerador.fields.email import find as emails
from minerador.fields.name import find as names
from minerador.fields.phone import find as phones
from minerador.fields.product import find as products
from minerador.fields.social_profile import find as social_profiles
from minerador.fields.tax_id import find as tax_ids

EXTRACTORS: dict[str, Callable[[Reading], Iterable[Claim]]] = {
    "addresses": addresses.propose,
    "custom": custom.propose,
    "description": description.propose,
    "emails": emails.propose,
    "names": names.propose,
    "phones": phones.propose,
    "products": products.propose,
    "social_profiles": social_profiles.propose,
    "tax_ids": tax_ids.propose,
}
