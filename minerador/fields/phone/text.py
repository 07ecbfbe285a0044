"""Finds what may be telephone numbers in a line of text. Whether they are is for the words around them to say."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from minerador.fields.phone.value import Phone, area_code, is_of_country, read_phone, usual_groups, usual_length
from minerador.words import cues, words_of

MIN_DIGITS, MAX_DIGITS = 7, 17
MAX_GROUPS = 40
MAX_JOINER_LENGTH = 14

RUN = re.compile(r"(?:\( ?)?(?:\+ ?\(?)?[0-9]+(?:(?:[ ().\-‐-―−/·•]{1,4}|(?<=0)[xX]{2} ?)[0-9]+)*")
_GROUP = re.compile(r"[0-9]+")
_VANITY = re.compile(r"(?<![\w-])(?:\+?1[ .-]?)?\(?[2-9]\d\d(?:\) ?|[.-])((?:\d{3} )?[A-Z\d]+(?:[.-][A-Z\d]+){0,3})\b")
_DATE = re.compile(
    r"(?:19|20)\d\d([-/.])[01]?\d\1[0-3]?\d(?!\d|\1)|[0-3]?\d([-/.])[0-3]?\d\2(?:19|20)\d\d(?!\d)"
    r"|(?:19|20)\d\d ?[-–/] ?(?:19|20)\d\d(?!\d)|[012]?\d\.[0-5]\d ?[-–] ?[012]?\d\.[0-5]\d(?![\d.])"
)
_GLUED_BEFORE = re.compile(r"(?:[$€£₹#=_@%]|[$€£₹] |(?<!\d{3})\d[,:]|[./]\w+/|\b(?!TEL|FAX|PH)[A-Z]{2,}-|\d[A-Z])$")
_ACCOUNT = re.compile(r"\d{4}(?: \d{4}){3}")
_GLUED_AFTER = re.compile(r"[%@_°]|,\d\d(?!\d)|\.(?:html?|php|jpe?g|png|pdf)|[A-WYZ]\d| ?[€%]")
_LOCAL = re.compile(r"(?:9[ .]?)?\d{3,5}[ .\-‐-―]{0,3}\d{3,5}")
_BARE_COUNTRY_CODE = re.compile(r"([1-9]\d{0,2})[ .-](?=(?:\D*\d){8})")
_HOURS = re.compile(r"\d\d?[-–]\d\d?(?:[ /]+\d\d?[-–]\d\d?)+")
_MARKED_AREA = re.compile(r"\+|\(\d{2,5}\) ?\d{3}")
_SHORT = re.compile(r"(?!(?:19|20)\d\d$)\d{4,6}|\d{3} \d{3}")
_MORE_OF_A_PHRASE = re.compile(r" ?(?:[.:,-]\d|[a-z%€])")
_NO_SUFFIX = re.compile(r"\d+ ?(?:[.:-]\d|h\b)|\d\d? ?[a-z]{2}|24[ /]")
_EXTENSION = re.compile(r"(?<=-)\d{1,4}$")
_THIRTEEN = re.compile(r"13(?: \d\d \d\d|\d \d{3})")
_STREET_AFTER = re.compile(r"(?: [A-Z\d]\w*\.?){1,3} (?:St|Street|Rd|Road|Ave|Avenue|Blvd|Dr|Drive|Way|Hwy|Cres)\b")
_NORTH_AMERICAN = re.compile(r"(?:1[ .-]{0,2})?\(?[2-9]\d\d(?:\) ?-?|[.-])[2-9]\d\d[.-]\d{4}")


class Shape(StrEnum):
    """How a number is written. Each value but the first is the name of a sign."""

    ODD = ""
    USUAL = "grouped_as_usual"
    MARKED = "marks_its_area"
    LOCAL = "lacks_area_code"
    """Its `phone` is None until a neighbour lends it one."""
    SUFFIX = "ends_the_number_before"
    """As in `3226.7704 / 2879`."""


class Written(NamedTuple):
    start: int
    end: int
    phone: Phone | None
    shape: Shape


class PhoneFinder:
    """Reads the numbers of one site."""

    def __init__(self, country: str | None) -> None:
        self.country = country
        # A site gives a number in several places, in text, links and markup: a third of the work would be repeats.
        self.read, self.find = cache(self._read), cache(self._find)

    def _find(self, text: str) -> list[Written]:
        found = list(self._vanity_numbers(text))
        spelt = {position for written in found for position in range(written.start, written.end)}
        for run in RUN.finditer(text):
            if run.start() in spelt:
                continue
            whole = list(self._cut(text, run)) if len(run[0]) >= MIN_DIGITS else []
            if not whole and self.country == "AU" and _THIRTEEN.fullmatch(run[0]):
                whole = [Written(*run.span(), self.read(run[0]), Shape.USUAL if run[0].count(" ") == 2 else Shape.ODD)]
            if not whole and found and (short := self._short_number(text, run, found[-1])):
                whole = [short]
            found += whole
        return sorted(found, key=lambda written: written.start)

    def _short_number(self, text: str, run: re.Match[str], previous: Written) -> Written | None:
        """What differs from the number before: `3226-7704 ou 2879`, `01632 960418, Fax 960566`, `4710-0, Fax -29`."""
        if not previous.phone or not 0 < run.start() - previous.end <= MAX_JOINER_LENGTH:
            return None
        gap, digits = text[previous.end : run.start()], run[0].replace(" ", "")
        if " ".join(words_of(gap)) not in cues("phone.joiners", "phone.fax") or _MORE_OF_A_PHRASE.match(
            text, run.end()
        ):
            return None
        if gap.endswith(" -") and (extension := _EXTENSION.search(text, previous.start, previous.end)):
            phone = self.read(previous.phone.e164[: -len(extension[0])] + digits)
        elif _SHORT.fullmatch(run[0]):
            phone = self.with_area_of(previous.phone, digits) or self._with_ending(previous.phone, digits)
        else:
            return None
        return Written(*run.span(), phone, Shape.SUFFIX) if phone else None

    def _with_ending(self, phone: Phone, digits: str) -> Phone | None:
        return self.read(phone.e164[: -len(digits)] + digits)

    def with_area_of(self, neighbour: Phone, local: str) -> Phone | None:
        """A local number, completed with the area code of another."""
        area, digits = area_code(neighbour), "".join(_GROUP.findall(local))
        if not area or abs(len(area + digits) - len(neighbour.national)) > 1:
            return None
        phone = self.read(f"+{neighbour.country_code}{area}{digits}")
        return phone if phone and (phone.assigned or not neighbour.assigned) else None

    def _read(self, text: str) -> Phone | None:
        phone = read_phone(text, self.country)
        if phone and phone.assigned:
            return phone
        if phone and self.country and not is_of_country(phone, self.country):
            # Themes ship with made-up foreign numbers, so only a number at home gets the benefit of the doubt.
            phone = None
        if (
            (not self.country or _NORTH_AMERICAN.fullmatch(text))
            and (abroad := read_phone(text, "US"))
            and abroad.assigned
        ):
            return abroad
        # A country code without its plus sign, set apart as in "44 20 7946 0000".
        code = _BARE_COUNTRY_CODE.match(text)
        if code and not phone and (abroad := read_phone(f"+{text}", None)) and abroad.assigned:
            return abroad if abroad.country_code == int(code[1]) else None
        return phone

    def _vanity_numbers(self, text: str) -> Iterator[Written]:
        if self.country not in ("US", "CA", None):
            return
        for match in _VANITY.finditer(text):
            letters = sum(map(str.isalpha, match[1]))
            spells_a_word = letters >= 3 and not re.search(r"\d{4}|XXX", match[1])
            if spells_a_word and (phone := read_phone(match[0], "US")) and phone.assigned:
                yield Written(
                    *match.span(), phone, Shape.USUAL if phone.national[0] == "8" or ")" in match[0] else Shape.ODD
                )

    def _cut(self, text: str, run: re.Match[str]) -> Iterator[Written]:
        """Cuts a run of digit groups into numbers, passing over the groups that start none, such as a postcode."""
        groups = [group.span() for group in _GROUP.finditer(text, *run.span())]
        if len(groups) > MAX_GROUPS or (_ACCOUNT.search(run[0]) and run[0][0] != "0"):
            return
        previous: Written | None = None
        passed = groups[0][1] if _GLUED_BEFORE.search(text[max(0, run.start() - 12) : run.start()]) else 0
        for index, (start, _) in enumerate(groups):
            gap = text[groups[index - 1][1] : start] if index else ""
            if start < passed or (index and not _may_part(gap)):
                continue
            if date := _DATE.match(text, start):
                passed = date.end()
            elif index == 0:
                previous = self._number_at(text, run.start(), groups)
            else:
                previous = self._later_number(text, gap, groups[index:], previous)
            if previous and not date:
                passed = previous.end
                if not _GLUED_AFTER.match(text, passed):
                    yield previous

    def _later_number(
        self, text: str, gap: str, groups: list[tuple[int, int]], previous: Written | None
    ) -> Written | None:
        """Digits that follow other digits are a number only after another number, or when clearly written as one."""
        bracketed = gap.endswith("(")
        written = self._number_at(text, groups[0][0] - bracketed, groups)
        if written:
            return written if previous or bracketed or written.shape is Shape.USUAL else None
        return self._suffix(text, groups[0], previous) if previous and "/" in gap else None

    def _number_at(self, text: str, start: int, groups: list[tuple[int, int]]) -> Written | None:
        """The longest assigned number that starts here and crosses no slash; else the best of what is left."""
        assigned = possible = local = None
        digits = 0
        for index, (first, end) in enumerate(groups):
            digits += end - first
            if digits > MAX_DIGITS:
                break
            gap = text[end : groups[index + 1][0]] if index + 1 < len(groups) else "/"
            if digits < MIN_DIGITS or not _may_part(gap):
                continue
            phone = self.read(text[start:end])
            if phone and self._is_partial(text[start:end], phone):
                phone = None
            if phone and phone.assigned:
                assigned = Written(start, end, phone, self._shape(text[start:end], phone))
            elif digits <= 9 and _LOCAL.fullmatch(text, start, end) and (gap != " " or "-" in text[start:end]):
                # Canadians write a unit and a house number so: `204-1450 Kingston Rd`.
                local = None if _STREET_AFTER.match(text, end) else Written(start, end, None, Shape.LOCAL)
            elif phone:
                shape = Shape.MARKED if _MARKED_AREA.match(text, start) else Shape.ODD
                if not possible or len(phone.national) <= usual_length(phone):
                    possible = Written(start, end, phone, shape)
            if (assigned or local or possible) and gap != " " and (assigned or not set(gap).isdisjoint("/()")):
                break
        return assigned or possible or local

    def _is_partial(self, written: str, phone: Phone) -> bool:
        """Where numbers vary in length, an area code alone or a local number alone can pass for a whole one."""
        lacks_trunk_zero = self.country in ("DE", "AT") and written.lstrip("( ")[0] not in "+0"
        return phone.country_code in (43, 49) and (lacks_trunk_zero or len(phone.national) < MIN_DIGITS)

    def _suffix(self, text: str, group: tuple[int, int], previous: Written) -> Written | None:
        digits = text[slice(*group)]
        if not previous.phone or len(digits) > 4 or _NO_SUFFIX.match(text, group[0]):
            return None
        if len(digits) == 1 and (group[0] - previous.end > 1 or digits <= previous.phone.national[-1]):
            return None
        phone = self._with_ending(previous.phone, digits)
        return Written(*group, phone, Shape.SUFFIX) if phone else None

    def _shape(self, written: str, phone: Phone) -> Shape:
        if "+" in written:
            return Shape.MARKED
        if _HOURS.fullmatch(written):
            return Shape.ODD
        breaks = {place for place in _breaks(_GROUP.findall(written)) if place < len(phone.national)}
        usual = _breaks(usual_groups(phone))
        opens_with_area = written[0] == "(" or bool(re.match(r"0\d{2,4}\D", written) and len(phone.national) > 8)
        area_apart = bool(breaks) and (max(breaks) == max(usual, default=0) or opens_with_area)
        fits = breaks == usual if phone.country_code == 1 else area_apart or {2, 4, 7} == breaks
        return Shape.USUAL if fits else Shape.ODD


def _may_part(gap: str) -> bool:
    return " " in gap or "/" in gap or "(" in gap


def _breaks(groups: list[str]) -> set[int]:
    """Where the groups part, counted in digits from the right."""
    return set(accumulate(map(len, reversed(groups[1:]))))
