"""The e-mail addresses and phones that belong to a named person."""
