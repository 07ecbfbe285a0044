"""From a PDF page's characters to phrases: runs of words with no wide gap inside."""

import ctypes
import math
import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

WORD_GAP = 0.2
PHRASE_GAP = 0.9
"""Gaps are measured in heights of the text."""
LONGEST_FONT_NAME = 256

_LEADER = re.compile(r"(?:[.…·_] ?){4,}|…+")


class Phrase(NamedTuple):
    """`top` and `bottom` grow downwards."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    is_bold: bool = False

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def is_level_with(self, other: "Phrase") -> bool:
        shared = min(self.bottom, other.bottom) - max(self.top, other.top)
        return shared > min(self.height, other.height) / 2


def phrases_of(page: pypdfium2.PdfPage) -> list[list[Phrase]]:
    """The phrases that run in each direction, turned upright, the commonest direction first."""
    by_direction: dict[int, list[Phrase]] = {}
    for quarter_turns, character in _characters(page):
        by_direction.setdefault(quarter_turns, []).append(character)
    return [_phrases(characters) for characters in sorted(by_direction.values(), key=len, reverse=True)]


def _characters(page: pypdfium2.PdfPage) -> Iterator[tuple[int, Phrase]]:
    """Each visible character, after a space if one stood before it."""
    text, box, space = page.get_textpage(), raw.FS_RECTF(), ""
    font = ctypes.create_string_buffer(LONGEST_FONT_NAME)
    for index in range(text.count_chars()):
        character = chr(min(raw.FPDFText_GetUnicode(text, index), sys.maxunicode))
        if character.isspace():
            space = " "
        elif character.isprintable() and raw.FPDFText_GetLooseCharBox(text, index, box):
            quarter_turns = round(raw.FPDFText_GetCharAngle(text, index) / (math.pi / 2)) % 4
            left, right, top, bottom = box.left, box.right, -box.top, -box.bottom
            for _ in range(quarter_turns):
                left, right, top, bottom = top, bottom, -right, -left
            if bottom > top:
                raw.FPDFText_GetFontInfo(text, index, font, len(font), None)
                yield quarter_turns, Phrase(space + character, left, right, top, bottom, b"bold" in font.value.lower())
            space = ""


def _phrases(characters: list[Phrase]) -> list[Phrase]:
    runs: list[list[Phrase]] = []
    for character in characters:
        if not runs or not _continues(last := runs[-1][-1], character):
            runs.append([])
        elif character.left - last.right > WORD_GAP * last.height or character.text[0] == " ":
            runs[-1].append(last._replace(text=" "))
        runs[-1].append(character._replace(text=character.text[-1]))
    return [phrase for run in runs for phrase in _without_leaders(run)]


def _continues(last: Phrase, character: Phrase) -> bool:
    height = max(last.height, character.height)
    return last.is_level_with(character) and -height < character.left - last.right < PHRASE_GAP * height


def _without_leaders(run: list[Phrase]) -> Iterator[Phrase]:
    """The dots that lead from a name to its price part them as a gap does."""
    text = "".join(character.text for character in run)
    cuts = [0, *(edge for leader in _LEADER.finditer(text) for edge in leader.span()), len(text)]
    for start, end in zip(cuts[::2], cuts[1::2], strict=True):
        if words := text[start:end].strip():
            tallest = max(run[start:end], key=lambda character: character.height)
            is_bold = 2 * sum(character.is_bold for character in run[start:end]) > end - start
            yield Phrase(words, run[start].left, run[end - 1].right, tallest.top, tallest.bottom, is_bold)
