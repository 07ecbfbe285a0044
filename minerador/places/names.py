"""The forms in which names of places and postcodes are compared."""

from minerador.words import words_of

_SHORT_FORMS = {"saint": "st", "sankt": "st", "sainte": "ste", "fort": "ft", "mount": "mt", "santa": "sta"}


def place_key(name: str) -> str:
    """The same for `St. Louis` and `SAINT LOUIS`, or for `São Paulo` and `sao-paulo`."""
    if name.isalpha() and name.isascii():
        return _SHORT_FORMS.get(word := name.lower(), word)
    return "".join([_SHORT_FORMS.get(word, word) for word in words_of(name)])


def postcode_key(postcode: str) -> str:
    return "".join(filter(str.isalnum, postcode.upper()))
