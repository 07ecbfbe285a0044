"""Company names: their legal forms, when two are the same, and how like a domain one is."""

import re
import unicodedata
from collections.abc import Iterable

from rapidfuzz.distance import Indel

from minerador.words import cues, words_of

MAX_NAME_LENGTH = 120

_NOT_SQUASHED = bytes(byte for byte in range(128) if not chr(byte).isalnum() and chr(byte) != "\n")
_DOMAIN = re.compile(r"(?:https?://)?(?:www\.)?([\w-]+\.)+(?:[a-z]{2,7}|[A-Z]{2,3})/?")


def squash(text: str) -> bytes:
    """Only the unaccented letters, digits and line breaks of a text, in lower case, as a domain would spell it."""
    plain = text if text.isascii() else unicodedata.normalize("NFKD", text.replace("ß", "ss"))
    return plain.encode("ascii", "ignore").translate(None, _NOT_SQUASHED).lower()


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


def likeness(name: str, labels: Iterable[str]) -> float:
    """From 0 to 1: how well a name explains the best of some domain labels, such as `harbortire`."""
    words = core_words(name)
    return max((_likeness(words, label) for label in labels), default=0.0) if words else 0.0


def _likeness(words: list[str], label: str) -> float:
    connectors = cues("name.connectors").first_words
    content = [word for word in words if word not in connectors] or words
    joined = "".join(content)
    if label in (joined, "".join(words)) or label.removeprefix("the") == joined:
        return 1.0
    shared = [word for word in dict.fromkeys(content) if word in label and (len(word) > 2 or label.startswith(word))]
    of_label, of_name = min(1.0, len("".join(shared)) / len(label)), len(shared) / len(content)
    if label in joined and len(label) > 3:
        of_label, of_name = 1.0, max(of_name, len(label) / len(joined))
    by_words = of_label * (0.45 + 0.5 * of_name)
    if shared and of_name == 1 and label.startswith(joined):
        by_words = max(by_words, 0.6)
    by_letters = Indel.normalized_similarity(joined, label)
    return max(by_words, 0.9 * by_letters if by_letters > 0.85 else 0.0, _likeness_by_initials(content, label))


def _likeness_by_initials(words: list[str], label: str) -> float:
    """`htw` and `htwheels` both stand for Harbor Tire Wheels."""
    initials = "".join(word[0] for word in words)
    for count in range(len(words), 1, -1):
        rest = "".join(words[count:])
        if label == initials[:count] + rest or (count > 2 and not rest and label.startswith(initials)):
            return 0.75
    return 0.0
