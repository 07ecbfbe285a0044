"""Company names: their legal forms, and when two are the same."""

import re
import unicodedata

from minerador.words import cues, words_of

MAX_NAME_LENGTH = 120

_NOT_SQUASHED = bytes(byte for byte in range(128) if not chr(byte).isalnum() and chr(byte) != "\n")
_DOMAIN = re.compile(r"(?:https?://)?(?:www\.)?([\w-]+\.)+(?:[a-z]{2,7}|[A-Z]{2,3})/?")


def squash(text: str) -> str:
    """Only the unaccented letters, digits and line breaks of a text, in lower case, as a domain would spell it."""
    plain = text if text.isascii() else unicodedata.normalize("NFKD", text.replace("ß", "ss"))
    return plain.encode("ascii", "ignore").translate(None, _NOT_SQUASHED).lower().decode()


def core_words(name: str) -> list[str]:
    """The words of a name without its legal form."""
    return _core(_words(name))


def _words(name: str) -> list[str]:
    return words_of(name.replace("'", "").replace("’", ""))


def _core(words: list[str]) -> list[str]:
    forms = cues("name.legal_forms")
    while words and words[-1] in forms.last_words:
        if not (start := next((start for start, end in forms.spans(words) if end == len(words)), 0)):
            break
        words = words[:start]
    return words[1:] if len(words) > 1 and words[0] in cues("name.leading_legal_forms").first_words else words


def has_legal_form(name: str) -> bool:
    words = _words(name)
    return len(_core(words)) < len(words)


def name_key(name: str) -> str:
    """Equal for spellings of one name: `The Harbor Tire & Wheel Co.` and `HARBOR TIRE AND WHEEL`."""
    words = core_words(name)
    return "".join(word for word in words if word not in ("the", "and", "company")) or "".join(words)


def is_domain(name: str) -> bool:
    return bool(_DOMAIN.fullmatch(name))
