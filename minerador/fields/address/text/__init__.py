"""Reads postal addresses from text, by the rules in `ontology/countries/`."""
