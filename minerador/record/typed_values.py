"""Brings a value that a person typed, in a correction or an XML file, to the form that mining gives."""

import json
import re
from decimal import Decimal
from typing import Any

from minerador.errors import MineradorError
from minerador.fields.email.value import clean_email
from minerador.fields.phone.value import to_e164
from minerador.fields.tax_id.value import clean_tax_id
from minerador.money.amounts import currency_of, parse_amount
from minerador.ontology import Datatype, Field
from minerador.record.company import STRUCTURES, Product
from minerador.text import tidy

_PLAIN_DECIMAL = re.compile(r"\d{1,30}(?:\.\d{1,30})?")
_PRICED_PRODUCT = re.compile(r"(.+?), (\S{0,4} ?\d[\d.,]*)(?: ([A-Z]{3}))?")
_TRUTH = {"true": True, "1": True, "false": False, "0": False}
_EXPECTED = {
    "phone": "a phone number; give its country code, as in +1 714 892 0000",
    "email": "an e-mail address",
    "tax_id": "a tax number whose check digits hold",
    "country": "a two-letter ISO country code",
    "currency": "a three-letter ISO currency code",
    "url": "an http or https address",
}


def read_value(field: Field, text: str, country: str | None) -> Any:
    """The value that the text stands for. A structure is one line as `show` prints it, or a JSON object."""
    text = tidy(text)
    if not text:
        raise MineradorError(f"the value for {field.name} is empty")
    if field.parts:
        return _structure(field, text, country)
    if field.concepts:
        if concept := field.concept(text.strip("'")):
            return concept.name
        raise MineradorError(f"{text!r} is not one of {', '.join(concept.name for concept in field.concepts)}")
    value = _standard_text(field, text, country) if field.datatype is Datatype.TEXT else _number(field, text, country)
    if value is None:
        raise MineradorError(f"{text!r} is not {_EXPECTED.get(field.value_type or '', f'a valid {field.datatype}')}")
    return value


def _standard_text(field: Field, text: str, country: str | None) -> str | None:
    match field.value_type:
        case "phone":
            return to_e164(text, country)
        case "email":
            return clean_email(text)
        case "tax_id":
            return clean_tax_id(text, country)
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


def _structure(field: Field, text: str, country: str | None) -> Any:
    if text.startswith("{"):
        return structure_from_json(field, text, country)
    if field.structure == "Address":
        from minerador.fields.address.text.parsing import parse_address

        if address := parse_address(text, country):
            return address
    elif field.structure == "Product":
        priced = _PRICED_PRODUCT.fullmatch(text)
        price = next(part for part in field.parts if part.name == "price")
        if priced and (amount := _number(price, priced[2], country)) is not None:
            return Product(priced[1], price=Decimal(amount), currency=priced[3] or currency_of(country))
        return Product(text)
    example = json.dumps({part.name: "..." for part in field.parts[:4]})
    raise MineradorError(f"cannot tell the parts of {text!r}; give them as JSON, such as {example}")


def structure_from_json(field: Field, text: str, country: str | None) -> Any:
    try:
        given = json.loads(text, parse_float=str, parse_int=str)
    except (ValueError, RecursionError) as error:
        raise MineradorError(f"the value is not JSON: {error}") from error
    parts = {part.name: part for part in field.parts}
    if unknown := sorted(set(given) - set(parts)):
        raise MineradorError(f"{field.name} have no part {unknown[0]!r}; the parts are {', '.join(parts)}")
    values = {name: read_value(parts[name], str(held), country) for name, held in given.items() if held is not None}
    if not values:
        raise MineradorError(f"the value for {field.name} is empty")
    return STRUCTURES[field.structure or ""](**values)
