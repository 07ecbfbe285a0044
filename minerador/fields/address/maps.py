"""The places that a page's map links and embedded maps ask for."""

import re
from collections.abc import Iterator
from urllib.parse import unquote_plus

from minerador.page.page import Page
from minerador.text import tidy

MAX_URL_LENGTH = 2000
MAX_LINKS = 300

_MAP = re.compile(
    r"//(?:maps\.(?:google|apple)\.|(?:www\.)?(?:google\.[a-z.]{2,6}/maps|bing\.com/maps|waze\.com/|openstreetmap\.org/))"
)
_QUERY = re.compile(
    r"(?:[?&;](?:q|query|destination|daddr|address|where1)=|/(?:place|search)/|/dir/[^/?]*/|!2s)([^&/!?#@]{10,})"
)


def map_urls(page: Page) -> list[str]:
    urls = [link.href for link in page.links if "map" in link.href or "waze" in link.href]
    if "maps" in page.source:
        urls += [frame.get("src") or frame.get("data-src") or "" for frame in page.elements("iframe")]
    return urls[:MAX_LINKS]


def queries_in(url: str) -> Iterator[str]:
    """Only those that may hold a street with its number."""
    for query in _QUERY.findall(url[:MAX_URL_LENGTH]) if _MAP.search(url, 0, 50) else ():
        if " " in (text := tidy(unquote_plus(query))) and any(map(str.isdigit, text)):
            yield text
