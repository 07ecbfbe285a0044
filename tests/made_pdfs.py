"""Writes small PDFs for tests."""


def make_pdf(*pages):
    """Each page is a list of (x, y from the top, text), perhaps with a size and a text matrix."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for page in pages:
        stream = "\n".join(_shown(*text) for text in page)
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
        resources = "/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]{resources}/Contents {len(objects)} 0 R>>")
    kids = " ".join(f"{number} 0 R" for number in range(5, len(objects) + 1, 2))
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode("cp1252")


def _shown(x, y, text, size=10, matrix="1 0 0 1"):
    escaped = text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
    return f"BT /F {size} Tf {matrix} {x} {800 - y} Tm ({escaped}) Tj ET"
