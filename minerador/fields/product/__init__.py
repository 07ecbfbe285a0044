"""Products and their prices: from markup, a product's own page, tables, lists, sentences and the product list."""
