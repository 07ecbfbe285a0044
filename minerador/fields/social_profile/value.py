"""Profiles on social networks, each under one canonical address."""

import re
from urllib.parse import unquote

from minerador.words import cues

_URL = re.compile(
    r"(?:https?:)?(?://)?(?:[a-z-]{1,8}\.)?(facebook|fb|instagram|twitter|x|linkedin|youtube|tiktok|pinterest|threads)"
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


def handle_of(profile: str) -> str:
    return profile.rpartition("/")[2].lstrip("@")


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
