"""Turn company websites into a knowledge base.

    import minerador
    kb = minerador.mine(["harbortire.example"], kb="minerador-kb")
    kb.query("city(Site, City)", City="Dayton")

What `__all__` does not list is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from minerador.classify.ami import AMISelector
    from minerador.classify.schemes import code_title
    from minerador.classify.witten_bell import WittenBellNB
    from minerador.errors import MineradorError
    from minerador.fields.address.value import Address
    from minerador.knowledge_base import KnowledgeBase, enrich, mine
    from minerador.pipeline.summary import Projection
    from minerador.record.company import Company, DeliveryTerms, Evidence, Product
    from minerador.record.corrections import ListedCorrection
    from minerador.record.history import OfferState
    from minerador.single_pages import find_products, find_records
    from minerador.store.upkeep import Fault
    from minerador.wrapper.wrapper import Wrapper

__all__ = [
    "AMISelector",
    "Address",
    "Company",
    "DeliveryTerms",
    "Evidence",
    "Fault",
    "KnowledgeBase",
    "ListedCorrection",
    "MineradorError",
    "OfferState",
    "Product",
    "Projection",
    "WittenBellNB",
    "Wrapper",
    "code_title",
    "enrich",
    "find_products",
    "find_records",
    "mine",
]

# Each name is imported when first used: scikit-learn alone would cost every command seconds.
_MODULES = {
    "AMISelector": "classify.ami",
    "Address": "fields.address.value",
    "Company": "record.company",
    "DeliveryTerms": "record.company",
    "Evidence": "record.company",
    "Fault": "store.upkeep",
    "KnowledgeBase": "knowledge_base",
    "ListedCorrection": "record.corrections",
    "MineradorError": "errors",
    "OfferState": "record.history",
    "Product": "record.company",
    "Projection": "pipeline.summary",
    "WittenBellNB": "classify.witten_bell",
    "Wrapper": "wrapper.wrapper",
    "code_title": "classify.schemes",
    "enrich": "knowledge_base",
    "find_products": "single_pages",
    "find_records": "single_pages",
    "mine": "knowledge_base",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'minerador' has no attribute {name!r}")
    return getattr(import_module(f"minerador.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
