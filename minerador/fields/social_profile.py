"""Profiles on social networks, each under one canonical address."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from minerador.fields.claim import Claim, Reading, best_first, group_by, merged
from minerador.fields.name.domain import SOME_WORDS, likeness, site_labels
from minerador.fields.name.value import name_key, squash
from minerador.fields.own_markup import own_texts
from minerador.fields.ownership import belongs_to_vendor, merged_if_own
from minerador.fields.scanning import line_up_to, links_with
from minerador.fields.weights import Signs
from minerador.words import cues

MAX_TIED = 2
"""More accounts than this on one network, with nothing to choose between them, are those of a team or of clients."""

_URL = re.compile(
    r"^(?:https?:)?(?://)?(?:[a-z-]{1,8}\.)?(facebook|fb|instagram|twitter|x|linkedin|youtube|tiktok|pinterest|threads)"
    r"\.(?:com|net)(?:\.[a-z]{2})?/(?:#!/)?([^?#]{1,300})(?:\?([^#]*))?",
    re.I,
)
_HOMES = {"fb": "www.facebook.com", "twitter": "x.com", "x": "x.com"}
_HANDLE = re.compile(r"@?\w[\w.&'-]{0,99}")
_FOLDERS = {
    "linkedin": ("company", "in", "school", "showcase"),
    "youtube": ("channel", "user", "c"),
    "facebook": ("groups",),
}


def clean_profile(url: str) -> str | None:
    """The canonical https address of an account; None for a share button, a post or any other link."""
    match = _URL.match(url.strip())
    if not match:
        return None
    network = match[1].lower()
    segments = [segment for segment in unquote(match[2]).strip().split("/") if segment]
    path = _account_path("facebook" if network == "fb" else network, segments, match[3] or "") if segments else None
    return f"https://{_HOMES.get(network, f'www.{network}.com')}/{path}" if path else None


def find(reading: Reading) -> Iterator[Claim]:
    for page, link, pages in links_with(reading, _URL):
        if profile := clean_profile(link.href):
            signs = Signs("social_profile", in_link=True, on_several_pages=pages > 1 and pages / len(reading.pages))
            yield Claim("social_profiles", profile, page, link.href, "link", signs, line_up_to(link, page))
    for page, url in own_texts(reading, "sameAs"):
        if profile := clean_profile(url):
            yield Claim(
                "social_profiles", profile, page, f"sameAs: {url}", "markup", Signs("social_profile", in_markup=True)
            )


def settle(claims: list[Claim], reading: Reading) -> list[Claim]:
    """Of several accounts on one network, those named like the site or declared win, or else those on most pages."""
    accounts = best_first(_judged(group, reading) for group in group_by(claims, lambda claim: claim.value).values())
    chosen = set()
    for network in group_by([c for c in accounts if not c.refusal], lambda claim: claim.value.split("/")[2]).values():
        vouched = [claim for claim in network if "named_like_site" in claim.signs or "in_markup" in claim.signs]
        widest = [claim for claim in network if claim.signs.score == network[0].signs.score]
        chosen |= {claim.value for claim in vouched or (widest if len(widest) <= MAX_TIED else ())}
    return [c.refused(None if c.value in chosen else "it does not stand out on its network") for c in accounts]


def _judged(group: list[Claim], reading: Reading) -> Claim:
    handle = group[0].value.rpartition("/")[2].lstrip("@")
    names = [*reading.once(site_labels), *(name_key(claim.value) for claim in reading.kept("name"))]
    if likeness(handle, names) > SOME_WORDS or any(len(handle) > 4 and squash(handle) in name for name in names):
        return merged(group).noting(named_like_site=True)
    return merged_if_own(group, reading).refused(
        "it is a vendor's" if belongs_to_vendor(handle.removesuffix("com")) else None
    )


def _account_path(network: str, segments: list[str], query: str) -> str | None:
    first = segments[0].lower()
    if network == "facebook" and first in ("profile.php", "pages", "people", "p"):
        number = re.search(r"(?:^|&)id=(\d+)", query) or re.search(r"[/-](\d{6,})(?:/|$)", "/".join(segments))
        return f"profile.php?id={number[1]}" if number else None
    if first in _FOLDERS.get(network, ()):
        if len(segments) < 2 or not _is_handle(segments[1]):
            return None
        # Channel ids are the one kind of account name in which case counts.
        return f"{first}/{segments[1] if first == 'channel' else segments[1].lower()}"
    is_post = len(segments) > 2 and segments[1] in ("status", "statuses", "posts", "video", "videos", "photos", "p")
    if network == "linkedin" or is_post or first in cues("social.reserved") or not _is_handle(first):
        return None
    if network in ("tiktok", "threads"):
        return first if first.startswith("@") else None
    return first if network == "youtube" else first.lstrip("@")


def _is_handle(text: str) -> bool:
    return bool(_HANDLE.fullmatch(text)) and text not in cues("social.placeholder") and not text.endswith(".php")
