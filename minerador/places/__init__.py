"""The offline gazetteer and distances."""
