"""Finds SWI-Prolog."""

import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from minerador.errors import MineradorError

_OLDEST_VERSION = 90000
_HOW_TO_INSTALL = (
    "Install SWI-Prolog 9 or later with `sudo apt install swi-prolog-nox`, `brew install swi-prolog` or "
    "`conda install -c conda-forge swi-prolog`. Only `query` and `find` need it."
)


def find_swipl() -> str:
    """The first usable program: on PATH, or where `make` puts it."""
    programs = list(
        filter(None, (shutil.which("swipl"), shutil.which("swipl", path=Path(sys.prefix, "prolog", "bin"))))
    )
    for program in programs:
        if int(_variables(program).get("PLVERSION", 0)) >= _OLDEST_VERSION:
            return program
    problem = f"{programs[0]} is too old or does not run" if programs else "SWI-Prolog is not installed"
    raise MineradorError(f"{problem}. {_HOW_TO_INSTALL}")


def pyswip_environment() -> dict[str, str]:
    """Tells pyswip which library to load. Left to itself it looks only on PATH."""
    variables = _variables(find_swipl())
    library = variables.get("PLLIBSWIPL")
    return {"LIBSWIPL_PATH": library, "SWI_HOME_DIR": variables["PLBASE"]} if library else {}


@cache
def _variables(program: str) -> dict[str, str]:
    try:
        ran = subprocess.run([program, "--dump-runtime-variables"], capture_output=True, text=True, check=False)
    except OSError:
        return {}
    return dict(re.findall(r'^(\w+)="(.*)";$', ran.stdout, re.M))
