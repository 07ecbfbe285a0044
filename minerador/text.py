"""Plain-text forms that every layer must agree on."""

import re
import unicodedata

_MARKS = re.compile("[\u0300-\u036f]")
_FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Joiners are spelling in Persian, Indic scripts and emoji, and noise between Latin letters or digits.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\u061c\u180e\ud800-\udfff\ufeff\ufffe\uffff]"
    "|(?<![\u0600-\u1fff\u2100-\ufe0f\U00010000-\U0010ffff])[\u200c\u200d]"
)


def fold(text: str) -> str:
    """Lower case without accents, for comparing: `São Paulo` gives `sao paulo`."""
    if text.isascii():
        return text.lower()
    return _MARKS.sub("", unicodedata.normalize("NFKD", text)).casefold()


def tidy(text: str) -> str:
    """One line with single spaces, and no zero-width or control characters."""
    text = " ".join(text.split())
    return text if text.isprintable() else " ".join(_INVISIBLE.sub("", text).split())


def xml_safe(text: str) -> str:
    """The text less the characters that XML cannot hold."""
    return text if text.isprintable() else _FORBIDDEN_IN_XML.sub("", text)
