"""The child process that opens a PDF."""

import pickle
import sys

import pypdfium2

from minerador.child import requests
from minerador.page.pdf.layout import page_html
from minerador.page.pdf.phrases import Phrase, phrases_of
from minerador.page.pdf.reading import MAX_PAGES, Pdf


def convert(body: bytes) -> Pdf:
    try:
        document = pypdfium2.PdfDocument(body)
        pages = [phrases_of(document[number]) for number in range(min(len(document), MAX_PAGES))]
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        return Pdf(problem="a PDF locked by a password" if is_locked else "a damaged PDF")
    if not any(pages):
        return Pdf(problem="a scanned PDF, with no text")
    notes = []
    if len(document) > MAX_PAGES:
        notes.append(f"only the first {MAX_PAGES} of its {len(document):,} pages were read")
    if scanned := pages.count([]):
        notes.append(f"{scanned} of its {len(pages)} pages had no text")
    sections = (f'<section data-page="{number}">{_html(page)}</section>' for number, page in enumerate(pages, 1))
    return Pdf("".join(sections), None, tuple(notes))


def _html(directions: list[list[Phrase]]) -> str:
    return "".join(map(page_html, directions))


def main() -> None:
    for body in requests():
        sys.stdout.buffer.write(pickle.dumps(tuple(convert(body))))
        sys.stdout.buffer.flush()
