"""Proposes the company's accounts on social networks, from links and markup."""

from collections.abc import Iterable

from minerador.fields.claim import Reading
from minerador.fields.scanning import line_up_to, own_texts
from minerador.fields.social_profile.value import clean_profile
from minerador.fields.unsigned import Claim

LINK_CONFIDENCE = 0.7
MARKUP_CONFIDENCE = 0.85


def find(reading: Reading) -> Iterable[Claim]:
    for page in reading.pages:
        for link in page.links:
            if (".com" in link.href or "threads." in link.href) and (profile := clean_profile(link.href)):
                line = line_up_to(link, page)
                yield Claim("social_profiles", profile, page, link.href, "link", LINK_CONFIDENCE, line)
        for url in own_texts(page, reading, "sameAs"):
            if profile := clean_profile(url):
                yield Claim("social_profiles", profile, page, f"sameAs: {url}", "markup", MARKUP_CONFIDENCE)
