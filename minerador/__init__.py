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
    from minerador.classify.witten_bell import WittenBellNB
    from minerador.errors import MineradorError
    from minerador.fields.address.value import Address
    from minerador.knowledge_base import KnowledgeBase, mine
    from minerador.record.company import Company, Evidence, Product
    from minerador.single_pages import find_products, find_records
    from minerador.wrapper.wrapper import Wrapper

__all__ = [
    "AMISelector",
    "Address",
    "Company",
    "Evidence",
    "KnowledgeBase",
    "MineradorError",
    "Product",
    "WittenBellNB",
    "Wrapper",
    "find_products",
    "find_records",
    "mine",
]

# Each name is imported when first used: scikit-learn alone would cost every command seconds.
_MODULES = {
    "AMISelector": "classify.ami",
    "Address": "fields.address.value",
    "Company": "record.company",
    "Evidence": "record.company",
    "KnowledgeBase": "knowledge_base",
    "MineradorError": "errors",
    "Product": "record.company",
    "WittenBellNB": "classify.witten_bell",
    "Wrapper": "wrapper.wrapper",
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
