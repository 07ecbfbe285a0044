"""The form in which names of places are compared."""

import re

from minerador.text import fold

_WORD = re.compile(r"[^\W_]+")
_SHORT_FORMS = {"saint": "st", "sankt": "st", "sainte": "ste", "fort": "ft", "mount": "mt", "santa": "sta"}


def name_key(name: str) -> str:
    """The same for `St. Louis` and `SAINT LOUIS`, or for `São Paulo` and `sao-paulo`."""
    if name.isalpha() and name.isascii():
        return _SHORT_FORMS.get(word := name.lower(), word)
    return "".join([_SHORT_FORMS.get(word, word) for word in _WORD.findall(fold(name))])
