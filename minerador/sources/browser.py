"""Finds what `--render` needs, or says how to get it."""

import os
import shutil
from importlib.util import find_spec

from minerador.errors import MineradorError

_PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


def find_chromium() -> str:
    if find_spec("playwright") is None:
        raise MineradorError("--render needs Playwright: in Minerador's folder, run pip install '.[render]'")
    chosen = os.environ.get("MINERADOR_CHROMIUM")
    for program in (chosen,) if chosen else _PROGRAMS:
        if path := shutil.which(program):
            return path
    if chosen:
        raise MineradorError(f"MINERADOR_CHROMIUM names {chosen}, which is not a program")
    raise MineradorError("--render needs Chromium or Chrome: install it, or set MINERADOR_CHROMIUM to its path")
