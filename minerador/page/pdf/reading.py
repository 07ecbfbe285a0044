"""Has a child process read a PDF, since a hostile file can hang or crash the library."""

import pickle
import threading
from contextlib import closing
from typing import NamedTuple

from minerador.child import Child

MAX_PAGES = 200
MAX_SECONDS = 30


class Pdf(NamedTuple):
    html: str = ""
    problem: str | None = None
    """Why nothing could be read. It follows "it is"."""
    notes: tuple[str, ...] = ()
    """What was left out of a PDF that could be read."""


def is_pdf(body: bytes) -> bool:
    return body[:1024].lstrip(b"\xef\xbb\xbf \t\r\n\0").startswith(b"%PDF-")


def read_pdf(body: bytes) -> Pdf:
    with closing(Child("minerador.page.pdf.host", quiet=True)) as child:
        deadline = threading.Timer(MAX_SECONDS, child.kill)
        deadline.start()
        try:
            child.send(body)
            return Pdf(*pickle.load(child.output))
        except (EOFError, pickle.UnpicklingError):
            return Pdf(problem=f"a PDF that is damaged or takes over {MAX_SECONDS} s to read")
        finally:
            deadline.cancel()
