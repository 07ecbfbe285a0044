"""Kinds of product that a site only mentions: in a heading, a list entry or a sentence about selling."""

import re
from collections.abc import Iterator

from minerador.fields.product.kinds.lookup import Lookup
from minerador.fields.product.outline import HEADINGS, Outline
from minerador.fields.product.wording import any_of, has_word_for, is_sentence, lines_with, pattern_for
from minerador.ontology import ProductKind
from minerador.page.lines import Line
from minerador.page.site import path_of
from minerador.text import fold
from minerador.words import words_of

_MOST_WORDS_IN_ENTRY = 4
_MOST_WORDS_IN_OBJECT = 8
_MOST_READ = 2000
_LONGEST_ENTRY = 40
_ENTRY_TAGS = HEADINGS | {"li", "td", "dt"}
_STATEMENT_END = re.compile(r"[.;!?|—–]")


class Mentions:
    """Reads the pages of one site, each repeated line once."""

    def __init__(self, lookup: Lookup, head_first: bool) -> None:
        self._lookup = lookup
        self._head_first = head_first
        self._read: set[str] = set()
        self.seen: set[str] = set()
        """The names of the kinds mentioned so far."""

    def new_on(self, outline: Outline) -> Iterator[tuple[ProductKind, Line]]:
        """A user's kind counts anywhere; a shipped one only as the head noun of something offered."""
        unread = [line for line in outline.lines if line.text not in self._read]
        # The kinds have English and Portuguese names, which another language shares now and then.
        languages = ("en", "pt", outline.page.language[:2])
        likely = lines_with(("selling",), "\n".join([line.text for line in unread]), languages)
        selling = {text for text in likely if has_word_for("selling", text[:_MOST_READ])}
        self._read.update([line.text for line in unread if len(line.text) >= _LONGEST_ENTRY])
        for line in unread:
            text = line.text
            if is_entry := len(text) < _LONGEST_ENTRY and line.element.tag in _ENTRY_TAGS and text not in self._read:
                self._read.add(text)
            elif text not in selling and not self._lookup.own:
                continue
            words = words_of(text[:_MOST_READ])
            for kind, _, _, ambiguous in self._lookup.mentions(words):
                if ambiguous or kind.name in self.seen:
                    continue
                if (
                    kind.name in self._lookup.own
                    or (is_entry and len(words) <= _MOST_WORDS_IN_ENTRY and self._is_entry(kind, line, outline))
                    or (text in selling and any(self._heads(kind, each) for each in _objects_of_selling(text)))
                ):
                    self.seen.add(kind.name)
                    yield kind, line

    def _is_entry(self, kind: ProductKind, line: Line, outline: Outline) -> bool:
        """A list of whom the firm serves, or of what it insures, is no list of what it sells."""
        text = fold(line.text)
        if not self._heads(kind, text) or is_sentence(text) or has_word_for("no_entry", text):
            return False
        if line.element.tag == "h1" and " " in text and outline.page.title.startswith(line.text) and _is_home(outline):
            return False  # The firm's own name.
        if has_word_for("insurer", outline.page.title) and not has_word_for("insurer", text):
            return False
        served = {heading for heading in outline.headings_before(line) if has_word_for("served", heading.text)}
        return not served or served.isdisjoint(outline.headings_over(line)[:1])

    def _heads(self, kind: ProductKind, listing: str) -> bool:
        """Whether a kind is one of the things listed. What follows `for` is not on offer: `tires for cars and vans`."""
        offered = pattern_for("purpose").split(listing, 1)[0]
        parts = re.split(f"[,&/:()]| {any_of('conjunctions')} | {any_of('examples')} ", offered)
        short = (part for part in parts if part.count(" ") <= 2 * _MOST_WORDS_IN_OBJECT)
        return any(self._lookup.kind_named(part, self._head_first) is kind for part in short)


def _is_home(outline: Outline) -> bool:
    return path_of(outline.page.url).partition(".")[0] in ("", "index")


def _objects_of_selling(text: str) -> Iterator[str]:
    folded = fold(text[:_MOST_READ])
    for verb in pattern_for("selling").finditer(folded):
        offered = _STATEMENT_END.split(folded[verb.end() : verb.end() + 300], 1)[0]
        yield pattern_for("assortment").sub("", offered)
