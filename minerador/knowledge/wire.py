"""The lines that a child process sends: a row is a JSON list, and an event is a `!` and such a list.

Prolog writes its lists with its own `writeq`, which is far quicker than any JSON writer. That is JSON already, but for
a few escapes, which are mended here.
"""

import json
import re
from typing import Any

EVENT = b"!"

_ESCAPE = re.compile(r"\\(?:x([0-9A-Fa-f]+)\\|U([0-9A-Fa-f]{8})|([0-7]+)\\|(.))", re.S)
_NOT_IN_JSON = {"a": "\\u0007", "v": "\\u000b", "e": "\\u001b", "'": "'", "`": "`"}


def decode(text: bytes) -> Any:
    return json.loads(_ESCAPE.sub(_in_json, text.decode("utf-8", "replace")), strict=False)


def decode_rows(lines: list[bytes]) -> list[list[Any]]:
    rows: list[list[Any]] = decode(b"[" + b",".join(lines) + b"]")
    return rows


def encode(*values: object) -> bytes:
    return json.dumps(values).encode() + b"\n"


def _in_json(escape: re.Match[str]) -> str:
    if escape[4]:
        return _NOT_IN_JSON.get(escape[4], escape[0])
    code = int(escape[3], 8) if escape[3] else int(escape[1] or escape[2], 16)
    return json.dumps(chr(code))[1:-1]
