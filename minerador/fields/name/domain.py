"""What a site's address says of its name."""

import re
from collections.abc import Iterable

from rapidfuzz.distance import Indel

from minerador.domains import own_labels
from minerador.fields.claim import Reading
from minerador.fields.name.value import core_words, squash
from minerador.words import cues

# Marks on the scale of likeness.
SOME_WORDS, ALL_WORDS, START_OF_LABEL, INITIALS, MISSPELT = 0.45, 0.95, 0.6, 0.75, 0.85

_HOST = re.compile(r"(?:[A-Za-z]+:)?//([^/:?#]*)")


def site_labels(reading: Reading) -> tuple[str, ...]:
    """The telling part of the site's address, and of the one its home page gives. Ask with `reading.once`."""
    host, _, path = reading.site.partition("/")
    declared = filter(None, [host_of(page.meta.get("og:url", "")) for page in reading.pages[:1]])
    labels = [_last_telling(path.split("/")) if path else label_of(host), *map(label_of, declared)]
    if reading.country in ("DE", "AT", "CH"):
        labels += [re.sub("(?<=[aou])e", "", label) for label in labels]  # Müller's domain is `mueller`.
    return tuple(dict.fromkeys(filter(None, labels)))


def label_of(host: str) -> str:
    """`harbortire` for `shop.harbor-tire.co.uk` and for `harbortire.wixsite.com`; empty if no part tells anything."""
    return _last_telling(own_labels(host))


def _last_telling(parts: Iterable[str]) -> str:
    common = cues("name.shared_labels", "owner.vendors")
    telling = (squash(part) for part in reversed([*parts]) if part not in common)
    return next((label for label in telling if len(label) > 1 and not label.isdigit()), "")


def host_of(url: str) -> str:
    host = _HOST.match(url)
    return host[1].lower().removeprefix("www.") if host else ""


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
    by_words = of_label * (SOME_WORDS + (ALL_WORDS - SOME_WORDS) * of_name)
    if shared and of_name == 1 and label.startswith(joined):
        by_words = max(by_words, START_OF_LABEL)
    by_letters = Indel.normalized_similarity(joined, label)
    return max(by_words, MISSPELT if by_letters > MISSPELT else 0.0, _likeness_by_initials(content, label))


def _likeness_by_initials(words: list[str], label: str) -> float:
    """`htw` and `htwheels` both stand for Harbor Tire Wheels."""
    initials = "".join(word[0] for word in words)
    for count in range(len(words), 1, -1):
        rest = "".join(words[count:])
        if label == initials[:count] + rest or (count > 2 and not rest and label.startswith(initials)):
            return ALL_WORDS if len(rest) > count else INITIALS
    return 0.0
