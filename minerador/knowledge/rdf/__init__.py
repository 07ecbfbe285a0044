"""Triples in schema.org terms, their Oxigraph store, and SPARQL."""
