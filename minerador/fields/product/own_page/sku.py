"""The code by which customers know a page's own product. Label, markup, form and address each have a say."""

import re
from collections import defaultdict
from functools import cache
from urllib.parse import unquote

from minerador.fields.product.own_page.area import PRICE_REACH, Area, heads_other_goods
from minerador.fields.product.shown.details import labelled
from minerador.fields.product.value import Product
from minerador.fields.product.wording import any_of
from minerador.fields.weights import Signs
from minerador.page.page import Page

SHORTEST_UNLABELLED = 6
_SHOWN_CODE = re.compile(r"(?<![\w/.,-])[A-Za-z]{0,4}-?\d[\dA-Z/-]{3,18}[\dA-Z](?![\w/,-]|\.\d)")
_CODE_IN_ADDRESS = re.compile(r"(?<![A-Za-z\d])(?:[A-Z]{1,3}|p?)(\d{6,18})(?![A-Za-z\d])")
_CAPTION = re.compile(r"^\D{2,25}[:：#] ?$")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]")
_ADDRESS_END = re.compile(r"(?:\.\w{2,5}|/p?)$")


def best_sku(area: Area, stated: Product, address: str) -> str | None:
    page = area.outline.page
    noticed: defaultdict[str, dict[str, float]] = defaultdict(dict)
    written: dict[str, str] = {}

    def notice(code: str, **signs: float) -> None:
        written.setdefault(_bare(code), code)
        noticed[_bare(code)] = signs | noticed[_bare(code)]

    for rank, (code, signs) in enumerate(_labelled_codes(area)):
        notice(code, labelled=True, shown=True, first_labelled=not rank, **signs)
    path = _ADDRESS_END.sub("", unquote(address.partition("//")[2].partition("/")[2].partition("#")[0]))
    place, end = _bare(path), _bare(path.partition("?")[0])
    for line in area.above + area.details:
        for found in _SHOWN_CODE.finditer(line.text[:200]):
            bare = _bare(found[0])
            is_captioned = bool(_CAPTION.search(line.text, 0, found.start())) and line in area.lines
            if len(bare) >= SHORTEST_UNLABELLED and (is_captioned or bare in place or bare == _bare(stated.sku or "")):
                notice(found[0], shown=True, captioned=is_captioned)
    if stated.sku:
        notice(stated.sku, declared=True, shown=any(stated.sku in line.text for line in area.details))
    for found in _CODE_IN_ADDRESS.finditer(path):
        notice(found[0] if found[0][0].isupper() else found[1])
    name = _bare(stated.name or "")
    judged = {}
    for bare, signs in noticed.items():
        is_in_address = len(bare) >= SHORTEST_UNLABELLED and bare in place
        is_unvouched = "labelled" not in signs and "declared" not in signs
        judged[written[bare]] = Signs("sku", **signs).plus(
            in_address=is_in_address,
            ends_address=is_in_address and end.endswith(bare),
            long_number=bare.isdigit() and len(bare) >= SHORTEST_UNLABELLED,
            in_form=is_unvouched and not stated.sku and _is_in_form(page, written[bare]),
            in_name=is_unvouched and bare in name,
        )
    best = max(judged, key=lambda code: judged[code].score, default=None)
    return best if best and judged[best].are_enough else None


def _labelled_codes(area: Area) -> list[tuple[str, dict[str, float]]]:
    """Those just under the title first, then those above it; failing these, the rest."""
    lines = area.details
    others = next((index for index, line in enumerate(lines) if index and heads_other_goods(line)), len(lines))
    near = min(others, PRICE_REACH + 10)
    own = [*labelled("sku", [line.text for line in lines[:near]]), *labelled("sku", [line.text for line in area.above])]
    if own:
        return [(code, {}) for code in own]
    far = list(labelled("sku", [line.text for line in lines[max(0, near - 1) :]]))
    before_others = set(labelled("sku", [line.text for line in lines[:others]]))
    # Each of the other products has its code, whereas a table of details after them has one.
    are_many = len(set(far) - before_others) > 1
    return [
        (code, {"far_from_title": True, "among_other_goods": are_many and code not in before_others}) for code in far
    ]


def _is_in_form(page: Page, code: str) -> bool:
    """Whether the source gives it as a product's number: in a form's field, an attribute or a script."""
    source, start = page.source, 0
    for _ in range(50):
        if (start := source.find(code, start + 1)) < 0:
            return False
        if _number_field().search(source[max(0, start - 50) : start + len(code) + 50]):
            return True
    return False


@cache
def _number_field() -> re.Pattern[str]:
    return re.compile(rf"{any_of('offer.number_field')}(?![a-z])", re.I)


def _bare(code: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", code).lower()
