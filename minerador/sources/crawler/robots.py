"""robots.txt, as RFC 9309 has it, with Crawl-delay and Sitemap."""

import math
import re

from protego import Protego
from yarl import URL

from minerador.sources.crawler.connection import AGENT_NAME

MAX_ROBOTS_BYTES = 512_000
MAX_ROBOTS_REDIRECTS = 5

_AGENT_LINE = re.compile(r"(user[- ]?agent[ \t]*:[ \t]*)([a-z_-]+)[^\r\n]*", re.I)


class Robots:
    """The rules of one origin. With no file, everything is allowed."""

    def __init__(self, body: bytes = b"") -> None:
        self._rules = Protego.parse(_AGENT_LINE.sub(_by_token, _text(body))) if body else None
        self.sitemaps: list[str] = list(self._rules.sitemaps) if self._rules else []
        asked = self._rules.crawl_delay(AGENT_NAME) if self._rules else None
        self.delay: float = asked if asked and math.isfinite(asked) else 0.0

    def allows(self, url: URL) -> bool:
        return self._rules is None or bool(self._rules.can_fetch(str(url), AGENT_NAME))


def _by_token(line: re.Match[str]) -> str:
    """Protego would take `Miner` for us, and not `Minerador/0.1`. The RFC compares the whole first word."""
    return line[1] + (AGENT_NAME if line[2].lower() == AGENT_NAME.lower() else "other")


def _text(body: bytes) -> str:
    if body.startswith((b"\xff\xfe", b"\xfe\xff")):
        return body.decode("utf-16", "replace")
    if len(body) > MAX_ROBOTS_BYTES:
        body = body.rpartition(b"\n")[0]  # Half a rule would be another rule.
    # With a byte-order mark left in, the parser would miss the first group and allow everything.
    return body.decode("utf-8-sig", "replace")
