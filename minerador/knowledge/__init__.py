"""Records as Prolog facts and RDF triples, and the questions asked of them."""
