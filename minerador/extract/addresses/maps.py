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


def map_queries(page: Page) -> Iterator[str]:
    urls = [link.href for link in page.links if "map" in link.href or "waze" in link.href]
    urls += [frame.get("src") or frame.get("data-src") or "" for frame in page.root.iter("iframe")]
    for url in list(dict.fromkeys(urls))[:MAX_LINKS]:
        if _MAP.search(url, 0, 50):
            for query in _QUERY.findall(url[:MAX_URL_LENGTH]):
                if " " in (text := tidy(unquote_plus(query))):
                    yield text
