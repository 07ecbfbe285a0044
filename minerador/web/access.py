"""Who may use the workbench: this machine's own pages and programs, or whoever has the token."""

import hashlib
import hmac
import ipaddress
import re
from dataclasses import dataclass

from starlette.requests import Request

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")


@dataclass(frozen=True)
class Access:
    token: str | None = None

    def refusal(self, request: Request) -> str | None:
        """Why the request may come from another web page, if it may."""
        host = request.headers.get("host", "").lower()
        named = _HOST.fullmatch(host)
        # Another site can point its own name at loopback. With a token that gains it nothing: its name has no cookie.
        if not named or not (self.token or _is_loopback(named[1] or named[2])):
            return "this workbench answers only to localhost; start it with --token to reach it by another name"
        origin = request.headers.get("origin")
        is_foreign = request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if origin not in (None, f"http://{host}", f"https://{host}") or (is_foreign and not _is_link(request)):
            return "another web page may not use this workbench"
        return None

    def admits(self, request: Request) -> bool:
        if not self.token:
            return True
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return self.is_token(given)
        name, value = self.cookie()
        return hmac.compare_digest(request.cookies.get(name, "").encode(), value.encode())

    def is_token(self, text: str) -> bool:
        return self.token is not None and hmac.compare_digest(text.strip().encode(), self.token.encode())

    def cookie(self) -> tuple[str, str]:
        """The name and value that stand for the token in a browser. Ports share cookies, so the name varies too."""
        digest = hmac.new((self.token or "").encode(), b"minerador cookie", hashlib.sha256).hexdigest()
        return f"minerador-{digest[:8]}", digest[8:]


def is_api(request: Request) -> bool:
    return bool(request.scope["path"].startswith(("/api/", "/openapi.json")))


def _is_link(request: Request) -> bool:
    """A person followed a link to a page, which changes nothing and shows nothing to the site that it came from."""
    return request.method == "GET" and request.headers.get("sec-fetch-dest") == "document" and not is_api(request)


def _is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"
