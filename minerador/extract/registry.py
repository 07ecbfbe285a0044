"""The extractors, by the names that the ontology calls them."""

from collections.abc import Callable, Iterable

from minerador.extract import addresses, custom, description, emails, names, phones, products, social_profiles, tax_ids
from minerador.extract.claim import Claim, Reading

EXTRACTORS: dict[str, Callable[[Reading], Iterable[Claim]]] = {
    module.__name__.rpartition(".")[2]: module.propose
    for module in (addresses, custom, description, emails, names, phones, products, social_profiles, tax_ids)
}
