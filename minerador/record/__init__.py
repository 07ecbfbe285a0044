"""The ontology, the Company record and its XML form."""
