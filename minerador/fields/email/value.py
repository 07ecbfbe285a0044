"""E-mail addresses: plain, spelt out, or hidden by Cloudflare."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from minerador.words import cues

MAX_LENGTH = 254

_BOX = r"[a-z0-9_][a-z0-9_%+'.-]{0,63}"
_ADDRESS = re.compile(rf"{_BOX}@(?:[a-z0-9][a-z0-9-]{{0,62}}\.){{1,6}}(?:[a-z]{{2,24}}|xn--[a-z0-9-]{{2,30}})")
_BOX_AT_END = re.compile(rf"(?<![\w%+]){_BOX}$", re.I | re.A)
_GLUED_START = re.compile(r"^(?:e-?mail-+|\d{3}[-.]\d{3}[-.]\d{4}-+|.*\.\.+)(?=\w)", re.I)
_DOMAIN = re.compile(r"(?:[a-z0-9][a-z0-9-]{0,62}\.){1,6}(?:(?-i:[a-z]{2,24}(?=[A-Z][a-z]))|[a-z]{2,24})", re.I | re.A)
_FILE_ENDINGS = frozenset("png jpg jpeg gif webp svg avif ico css js pdf html htm php asp aspx".split())
_COMMON_ENDING = re.compile(r"\.(?:com|net|org|edu|gov|biz|info|example|(?:com?|org|net)\.[a-z]{2}|de|fr|es|it|pt|ca)$")


class WrittenEmail(NamedTuple):
    start: int
    end: int
    address: str


def read(text: str, country: str | None = None) -> str | None:
    """The address in lower case, or None if the text is not one address."""
    address = text.strip().strip("<>").lower().removeprefix("mailto:").partition("?")[0].strip().rstrip(".")
    if len(address) > MAX_LENGTH or not _ADDRESS.fullmatch(address) or ".." in address or ".@" in address:
        return None
    return None if address.rpartition(".")[2] in _FILE_ENDINGS else address


def is_placeholder(address: str) -> bool:
    """Whether it is what a template or a form shows in place of an address, such as name@example.com."""
    box, _, domain = address.partition("@")
    domains = cues("email.placeholder_domains")
    if domain in domains or domain.partition(".")[0] in domains:
        return True
    return box in cues("email.placeholder_boxes")


def find_emails(text: str) -> Iterator[WrittenEmail]:
    at = text.find("@")
    while at >= 0:
        box, domain = _BOX_AT_END.search(text, max(0, at - 64), at), _DOMAIN.match(text, at + 1)
        # A letter with an accent before the match means that only the end of a word was read.
        whole = box and domain and not text[box.start() - 1 : box.start()].isalpha()
        if box and domain and whole and (address := read(f"{_GLUED_START.sub('', box[0])}@{domain[0]}")):
            yield WrittenEmail(box.start(), domain.end(), address)
        at = text.find("@", at + 1)


def find_spelt_emails(text: str) -> Iterator[WrittenEmail]:
    """Addresses such as `sales [at] harbortire [dot] example`."""
    pattern, dot = _spelling()
    for match in pattern.finditer(text):
        box, domain = dot.sub(".", match["box"]), dot.sub(".", match["domain"])
        address = read(f"{box}@{domain}")
        if not address or match[0].lower() == address:
            continue
        # "Visit us at harbortire.example" is no address: a bare "at" needs a spelt-out dot as well.
        marked = match["marked"] is not None
        if not marked and box in cues("email.no_boxes"):
            continue
        if marked or (_COMMON_ENDING.search(address) and (match["sign"] or domain != match["domain"])):
            yield WrittenEmail(*match.span(), address)


def decode_cloudflare(code: str) -> str | None:
    """The address behind Cloudflare's protection, where the first byte is a key that the others were XORed with."""
    try:
        key, *hidden = bytes.fromhex(code)
    except ValueError:
        return None
    return read(bytes(byte ^ key for byte in hidden).decode("utf-8", "replace"))


@cache
def _spelling() -> tuple[re.Pattern[str], re.Pattern[str]]:
    at, dot = ("|".join(cues(name).written) for name in ("email.at", "email.dot"))
    any_dot = rf"(?: ?[\[({{<] ?(?:{dot}|\.) ?[\])}}>] ?| (?:{dot}|\.) |\.)"
    any_at = rf"(?:(?P<marked> ?[\[({{<] ?(?:{at}|@) ?[\])}}>] ?| [-_](?:{at})[-_] )|(?P<sign> @ |@)| (?:{at}) )"
    part = r"[a-z0-9_+-]{1,40}+"
    address = (
        rf"(?<![\w.+-])(?P<box>{part}(?:{any_dot}{part}){{0,3}}){any_at}(?P<domain>{part}(?:{any_dot}{part}){{1,4}})"
    )
    return re.compile(address, re.I), re.compile(any_dot, re.I)
