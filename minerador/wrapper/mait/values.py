"""Section 3.5: splits the text of a group into the values of attributes."""

import re
from collections import Counter
from collections.abc import Iterable

from minerador.wrapper.forms import DATE, EMAIL, NUMBER, URL

_LONGEST_SPLIT = 60
_DELIMITERS = "-–—|,;:/·•()[]"
_CUT = re.compile(rf"({DATE}|{URL}|{EMAIL}|(?:[$€£] ?)?{NUMBER}%?)|[{re.escape(_DELIMITERS)}]")


def usual_parts(texts: Iterable[str]) -> int:
    """Into how many values most of the texts of one group split. A group that never has text has none."""
    counts = Counter(len(spans) for text in texts if (spans := _spans(text)))
    return max(counts, key=lambda parts: (counts[parts], -parts), default=0)


def split_values(text: str, parts: int) -> list[str | None]:
    """Exactly `parts` values: the last takes what is left over, and missing ones are None."""
    spans = _spans(text)
    if parts == 1 and spans:
        return [text]
    values: list[str | None] = [text[start:end].strip() for start, end in spans[:parts]]
    if len(spans) > parts > 0:
        values[-1] = text[spans[parts - 1][0] :].strip()
    return values + [None] * (parts - len(values))


def _spans(text: str) -> list[tuple[int, int]]:
    if len(text) > _LONGEST_SPLIT:
        return [(0, len(text))]
    spans = []
    start = 0
    for cut in _CUT.finditer(text):
        spans.append((start, cut.start()))
        if cut[1]:
            spans.append(cut.span())
        start = cut.end()
    spans.append((start, len(text)))
    return [(start, end) for start, end in spans if any(map(str.isalnum, text[start:end]))]
