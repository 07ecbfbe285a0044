"""Splits a line at the commas, dashes, bars and icons that set the parts of an address apart."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_BREAK = re.compile(
    r"""(?=[^A-Za-z ]|\ [-–—/]|Copyright|COPYRIGHT)(?:
    (?P<inner>
        (?<=\d),(?=\d(?!\d{3}))(?:(?<=[kK][mM]\ \d,)|(?<=[kK][mM]\ \d\d,)|(?<=[kK][mM]\ \d{3},))    # km 212,5
      | (?<=\d{4})\ [-–]\ (?=\d{3}\b(?![-.]\d)) | (?<=\d)\ [-–]\ (?=\d{1,4}(?:,|$))                 # 4810 - 427
      | ^\d{1,5}\ ?[-–]\ (?=\d)                                                                  # 200 - 4170 Oak St
      | \((?:East|West|[EWNS])\)
      | :(?:(?<=[nN][ºo°]:)|(?<=\bRua:)|(?<=\bR:)|(?<=\bAv:)|(?<=\bAv\.:)|(?<=Avenida:)|(?<=Box:))
      | \.(?<=[sS]tr\.) )
  | (?P<aside> \([a-z][^()]{8,80}\) )
  | (?P<contact>
        (?:\+\ ?\d{1,3}[ .-]?)?\(\d{2,5}\)\ ?\d[\d .-]{4,12}\d | \+\ ?\d[\d .-]{7,16}\d | \b\d{3}[-.]\d{3}[-.]\d{4}\b
      | (?:©|Copyright|COPYRIGHT)[ ©]*(?:\d{4}(?:\ ?[-–]\ ?\d{2,4})?)? )
  | [^\w\s'’‘´`.&\#/°˚$£€%@+‐‑–—-]
  | \ [-–—/]+ | (?<!\d)[-–—]\  | (?<!\d)[–—] | (?<=\d)[-–](?=[A-Z][a-zà-ÿ]{3})(?!\w+-\d{4}\b) |
    \.(?:(?<=\w{7}\.)|(?<=\d{3}\.))\ )
    """,
    re.VERBOSE,
)


class Chunk(NamedTuple):
    text: str
    is_contact: bool = False
    """Whether it is a phone number or a copyright notice, whose digits must not pass for a house number."""
    before_colon: bool = False


def chunks_of(line: str) -> Iterator[Chunk]:
    """A remark in brackets, such as `(next to the bank)`, is left out."""
    start = 0
    for match in _BREAK.finditer(line):
        if match.lastgroup != "inner":
            if text := line[start : match.start()].strip():
                yield Chunk(text, False, match[0] == ":")
            if match.lastgroup == "contact":
                yield Chunk(match[0], True)
            start = match.end()
    if text := line[start:].strip():
        yield Chunk(text)
