"""Questions to a knowledge base: Prolog, RDF and search."""
