"""Section 3.4: HTML cut into tags, dates, numbers, URLs, e-mail addresses, signs and words."""

import re
from typing import NamedTuple

from lxml import etree

from minerador.page.dom import Element
from minerador.page.lines import BLOCK_TAGS
from minerador.wrapper.forms import DATE, EMAIL, NUMBER, URL
from minerador.wrapper.mait.blocks import REMOVED_TAGS

# A hyphenated word is one token, which keeps `US-TN-Nashville` in one group as figure 3.10 does.
_TOKEN = re.compile(rf"(\s*)({DATE}|{URL}|{EMAIL}|{NUMBER}|\w+(?:[-'’]\w+)*|\S)")


class Token(NamedTuple):
    """`shown` is what it adds to the visible text. `element` is set on the token that opens one."""

    code: str
    shown: str
    element: Element | None = None


def tokenize(root: Element, block_tag: str) -> list[Token]:
    """The parser has dropped the comments and decoded the entities already.

    Tags like the blocks' own lose their attributes, so that a pattern starts at a tag and never at a gap.
    """
    tokens: list[Token] = []
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = str(element.tag)
        space = " " if tag in BLOCK_TAGS or tag == "br" else ""
        if event == "end":
            if tag not in REMOVED_TAGS and tag != "br":
                tokens.append(Token(f"</{tag}>", space))
            text = None if element is root else element.tail
        elif tag in REMOVED_TAGS:
            walk.skip_subtree()
            continue
        else:
            attributes = "" if tag == block_tag else "".join(f' {name}="{value}"' for name, value in element.items())
            tokens.append(Token(f"<{tag}{attributes}>", space, element))
            text = element.text
        if text:
            words = text.rstrip()
            tokens += [Token(code, before + code) for before, code in _TOKEN.findall(words)]
            if tokens and len(words) < len(text):
                tokens[-1] = tokens[-1]._replace(shown=tokens[-1].shown + " ")
    return tokens
