"""Plain words for the Prolog that a buyer meets: the steps in the proof of a price, and the rows of a table."""

import re
from decimal import Decimal

from minerador.web.wording import money

_ARGUMENT = re.compile(r"'((?:[^'\\]|\\.)*)'|([^,' ][^,]*)")
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_LIMIT = re.compile(r"(\S+) =< (\S+)")
_OPERATORS = str.maketrans({"+": " + ", "*": " × ", "/": " ÷ "})


def in_words(goal: str) -> str | None:
    if limit := _LIMIT.fullmatch(goal):
        return "{} is within your limit of {}".format(*(number.removesuffix(".0") for number in limit.groups()))
    name, _, rest = goal.partition("(")
    match name, [quoted.replace("\\", "") or bare for quoted, bare in _ARGUMENT.findall(rest[:-1])]:
        case "matches", [_, words, _]:
            return f"It matches “{words}”"
        case "nearest_branch", [*_, km]:
            return f"The nearest branch is {km} km away"
        case "quote", [*_, "null", _, _, _]:
            return "No price is known"
        case "quote", [*_, price, currency, _, total]:
            return f"It costs {_money(price, currency) if total == 'null' else _money(total, currency) + ' delivered'}"
        case "product_price", [*_, price]:
            return f"It is listed at {_money(price)}"
        case "product_tax", [*_, "excluded"]:
            return "That is before tax"
        case "tax_rate", [*_, rate]:
            return f"The rate of tax is {rate}"
        case "freight_to", [*_, amount, currency]:
            return f"Your freight is {_money(amount, currency)}"
        case "freight", [_, place, amount, currency]:
            return f"{_money(amount, currency)} to {'anywhere' if place == 'null' else place}"
        case "kb_unknown_freight", _:
            return "The freight is unknown"
        case "delivery_terms", _:
            return "The shop's own delivery terms"
        case "converted", [amount, given, wanted, converted]:
            return f"{_money(amount, given)} is {_money(converted, wanted)}"
        case "exchange_rate", [given, wanted, rate]:
            return f"1 {given} is {rate} {wanted}"
        case "rounded", [expression, currency, amount]:
            terms = _NUMBER.sub(lambda number: _money(number[0]), expression) if "(" not in expression else expression
            return f"{terms.translate(_OPERATORS)} = {_money(amount, currency)}"
    return None


def _money(amount: str, currency: str = "null") -> str:
    """The user's own rules may put anything in an amount's place."""
    return money(Decimal(amount), None if currency == "null" else currency) if _NUMBER.fullmatch(amount) else amount
