"""Telephone numbers: one written number in, its E.164 form out."""

import re
from typing import NamedTuple

import phonenumbers
from phonenumbers import NumberParseException, PhoneNumberFormat, ValidationResult

MAX_WRITTEN_LENGTH = 80
SUBSCRIBER_DIGITS = 7
"""The end of a number that every way of writing it shares."""

_TRUNK_IN_BRACKETS = re.compile(r"(?<=\d)[ .-]*\( ?0 ?\)")
_BRAZILIAN_CARRIER_SLOT = re.compile(r"0 ?(?:xx|\*\*) ?(?=\d\d)", re.I)
_MEXICAN_MOBILE_PREFIX = re.compile(r"^\+ ?52[ -]?1(?=(?:\D{0,2}\d){10}$)")
_VANITY = re.compile(r"(\+?1?[ .(-]{0,2}\d{3}[ .)-]{1,2})((?=[\d .-]{0,8}[A-Za-z])[A-Za-z\d][A-Za-z\d .-]{6,16})")
_PLAIN = re.compile(r"[ (-]*[1-9][0-9 ().-]{7,20}")
_TOLL_FREE = re.compile(r"1?800|8(?:88|77|66|55|44|33)\d{7}$")
_PLACEHOLDER = re.compile(
    r"([0159])\1{6}$|(\d)\2{7}$|1234567|123456$|102030405|2345678|9876543|9999(?:1234|0000|8888)$|12341234$"
)
_NORTH_AMERICAN_PLACEHOLDER = re.compile(r"^555(?!55501)|^123|555(?:1234|1212|0000)$")


class Phone(NamedTuple):
    e164: str
    country_code: int
    national: str
    """The digits after the country code."""
    assigned: bool
    """Whether the number lies in a range that its country has given out, beyond having a possible length."""

    @property
    def is_placeholder(self) -> bool:
        """Whether it is what a template shows in place of a number, such as 99999-9999."""
        in_north_america = self.country_code == 1 and _NORTH_AMERICAN_PLACEHOLDER.search(self.national)
        return bool(in_north_america or _PLACEHOLDER.search(self.national))


def read(text: str, country: str | None) -> str | None:
    """The number as `+17148920000`, or None if no number of that country has this length. An extension is dropped."""
    phone = read_phone(text, country)
    return phone.e164 if phone else None


def read_phone(text: str, country: str | None) -> Phone | None:
    if len(text) > MAX_WRITTEN_LENGTH:
        return None
    if country and (phone := _plain_at_home(text, country.upper())):
        return phone
    text = _BRAZILIAN_CARRIER_SLOT.sub("", _TRUNK_IN_BRACKETS.sub(" ", text.strip().replace("·", ".")))
    # WhatsApp still writes Mexican mobiles with the 1 that their country dropped in 2019.
    text = _MEXICAN_MOBILE_PREFIX.sub("+52", text)
    if vanity := _VANITY.fullmatch(text):
        text = vanity[1] + _keypad_digits(vanity[2], country)
    phone = _parse(text, country)
    if phone is None and text.lstrip("(").startswith("00"):
        return _parse("+" + text.lstrip("(")[2:], None)
    return phone


def is_of_country(phone: Phone, country: str) -> bool:
    return phone.country_code == phonenumbers.country_code_for_region(country)


def is_mobile(e164: str) -> bool:
    """False where mobiles have no ranges of their own, as in North America."""
    return phonenumbers.number_type(phonenumbers.parse(e164)) == phonenumbers.PhoneNumberType.MOBILE


def usual_groups(phone: Phone) -> list[str]:
    """The groups in which the national digits are usually written: 714, 892 and 0000."""
    number = phonenumbers.PhoneNumber(
        phone.country_code, int(phone.national), italian_leading_zero=phone.national.startswith("0") or None
    )
    return re.findall(r"\d+", phonenumbers.format_number(number, PhoneNumberFormat.INTERNATIONAL))[1:]


def usual_length(phone: Phone) -> int:
    """The national digits of an ordinary line in the number's country."""
    example = phonenumbers.example_number(phonenumbers.region_code_for_country_code(phone.country_code))
    return len(phonenumbers.national_significant_number(example)) if example else 0


def area_code(phone: Phone) -> str | None:
    """The code that a local number next to this one would share. A toll-free number has none to lend."""
    return None if _TOLL_FREE.match(phone.national) else next(iter(usual_groups(phone)), None)


def _keypad_digits(letters: str, country: str | None) -> str:
    """North American numbers may spell more letters than are dialled, as in 1-800-MATTRESS."""
    digits = phonenumbers.normalize_digits_only(phonenumbers.convert_alpha_characters_in_number(letters))
    return digits[:7] if country in ("US", "CA", None) else letters


def _plain_at_home(text: str, country: str) -> Phone | None:
    """Most numbers are just the national digits, perhaps after a country or trunk code. Parsing is 3 times slower."""
    code = phonenumbers.country_code_for_region(country)
    trunk = phonenumbers.ndd_prefix_for_region(country, True) or ""
    rest = text.removeprefix(f"+{code}") if text.startswith("+") else text.lstrip("(").removeprefix(trunk)
    if not code or not _PLAIN.fullmatch(rest):
        return None
    national = "".join(filter(str.isdigit, rest))
    is_valid = phonenumbers.is_valid_number_for_region(phonenumbers.PhoneNumber(code, int(national)), country)
    return Phone(f"+{code}{national}", code, national, True) if is_valid else None


def _parse(text: str, country: str | None) -> Phone | None:
    try:
        number = phonenumbers.parse(text, country.upper() if country else None)
    except NumberParseException:
        return None
    if phonenumbers.is_possible_number_with_reason(number) != ValidationResult.IS_POSSIBLE:
        return None
    national = phonenumbers.national_significant_number(number)
    code = number.country_code or 0
    return Phone(f"+{code}{national}", code, national, phonenumbers.is_valid_number(number))
