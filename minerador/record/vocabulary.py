"""The namespace in which fields are declared."""

import re

from rdflib import Namespace

M = Namespace("https://minerador.example/ontology#")


def local_name(iri: object) -> str:
    return re.split("[#/:]", str(iri))[-1]
