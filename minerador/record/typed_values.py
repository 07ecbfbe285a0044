"""Brings a value that a person typed, in a correction or an XML file, to the form that mining gives."""

import re
from decimal import Decimal
from typing import Any
from unicodedata import normalize

from minerador.errors import MineradorError
from minerador.fields import step_of
from minerador.fields.own_types import read_typed
from minerador.money.amounts import parse_amount
from minerador.ontology import Datatype, Field
from minerador.text import tidy

_PLAIN_DECIMAL = re.compile(r"\d{1,30}(?:\.\d{1,30})?")
_TRUTH = {"true": True, "1": True, "false": False, "0": False}
_CODE_DIGITS = {"naics": 6, "cnae": 7}
_EXPECTED = {
    "phone": "a phone number; give its country code, as in +1 714 892 0000",
    "email": "an e-mail address",
    "tax_id": "a tax number whose check digits hold",
    "opening_hours": "opening hours; write them as in Mo-Fr 08:00-17:00",
    "country": "a two-letter ISO country code",
    "currency": "a three-letter ISO currency code",
    "url": "an http or https address",
}


def read_value(field: Field, text: str, country: str | None) -> Any:
    """The value that the text stands for."""
    text = normalize("NFC", tidy(text))
    if not text:
        raise MineradorError(f"the value for {field.name} is empty")
    if field.concepts:
        if concept := field.concept(text.strip("'")):
            return concept.name
        raise MineradorError(f"{text!r} is not one of {', '.join(concept.name for concept in field.concepts)}")
    if not field.shipped:
        return _own_value(field, text, country)
    if field.name in _CODE_DIGITS:
        return _code(field, text)
    value = _standard_text(field, text, country) if field.datatype is Datatype.TEXT else _number(field, text, country)
    if value is None:
        raise MineradorError(f"{text!r} is not {_EXPECTED.get(field.value_type or '', f'a valid {field.datatype}')}")
    return value


def _code(field: Field, text: str) -> str:
    code, digits = re.sub("[ ./-]", "", text), _CODE_DIGITS[field.name]
    if not re.fullmatch(f"[0-9]{{{digits}}}", code):
        raise MineradorError(f"{text!r} is not a {field.label} code, which has {digits} digits")
    return code


def _own_value(field: Field, text: str, country: str | None) -> Any:
    is_plain = field.datatype is Datatype.DECIMAL and _PLAIN_DECIMAL.fullmatch(text.removeprefix("-"))
    if (value := Decimal(text) if is_plain else read_typed(field, text, country)) is None:
        raise MineradorError(f"{text!r} reads as no {field.value_type}, or as more than one")
    return value


def _standard_text(field: Field, text: str, country: str | None) -> str | None:
    if field.value_type and (read := step_of(field.value_type, "read")):
        value: str | None = read(text, country)
        return value
    match field.value_type:
        case "country":
            return text.upper() if re.fullmatch("[A-Za-z]{2}", text) else None
        case "currency":
            return text.upper() if re.fullmatch("[A-Za-z]{3}", text) else None
        case "url":
            return text if re.match(r"https?://\S", text, re.I) else None
    return text


def _number(field: Field, text: str, country: str | None) -> Decimal | float | bool | None:
    if field.datatype is Datatype.BOOLEAN:
        return _TRUTH.get(text.lower())
    if field.datatype is Datatype.DECIMAL:
        if _PLAIN_DECIMAL.fullmatch(text):
            return Decimal(text)
        amount = re.fullmatch(r"[^\d-]{0,4}(\d[\d.,' ]{0,30})\D{0,4}", text)
        return parse_amount(amount[1].strip(), country) if amount else None
    if field.datatype is Datatype.INTEGER:
        return int(text) if re.fullmatch(r"[0-9]{1,18}", text) else None
    return float(text) if re.fullmatch(r"\d{1,30}(?:\.\d+)?(?:e-\d+)?", text) else None
