"""Builds the DOM. Every workaround for lxml's HTML parser sits here."""

import re

from lxml import etree

Element = etree._Element

_XML_DECLARATION = re.compile(r"\s*<\?xml[^>]{0,200}>")
# lxml drops all that follows </html>, and moves what follows </body> out of the body.
_DOCUMENT_END = re.compile(rb"</(?:[bB][oO][dD][yY]|[hH][tT][mM][lL])\s*>")
_FORMATTING_TAG = re.compile(rb"</?(?:font|b|i|u|em|strong|span|center|small|big)(?:\s[^<>]*)?>", re.I)
_CONTAINER_TAG = re.compile(rb"</?(?!(?:script|style|title|meta|a|img|template)\b)[a-z][^<>]*>", re.I)
_FORBIDDEN_IN_XML = bytes([*range(9), 11, 12, *range(14, 32)])


def parse_html(text: str) -> Element:
    """The root of the page's tree, without comments. Text is kept however deeply it is nested."""
    if declaration := _XML_DECLARATION.match(text):
        text = text[declaration.end() :]
    source = _DOCUMENT_END.sub(b"", text.encode("utf-8", "replace").translate(None, _FORBIDDEN_IN_XML))
    root, cut = _parse(source)
    # The parser gives up at 2,048 levels. Unclosed formatting tags are the usual cause; failing that, go flat.
    for tags, replacement in ((_FORMATTING_TAG, b""), (_CONTAINER_TAG, b"<br>")):
        if cut:
            source = tags.sub(replacement, source)
            root, cut = _parse(source)
    return root


def _parse(source: bytes) -> tuple[Element, bool]:
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True, collect_ids=False
    )
    root: Element | None = etree.fromstring(source, parser) if source.strip() else None
    cut = any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log)
    return (etree.Element("html") if root is None else root), cut
