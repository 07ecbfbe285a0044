"""Products and their prices: from markup, a product's own page, tables, lists, sentences and the product list."""

from minerador.extract.products.proposing import find_products, propose

__all__ = ["find_products", "propose"]
