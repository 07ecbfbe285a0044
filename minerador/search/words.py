"""Turns typed words into FTS5 expressions. They are split and folded as the Prolog rules do it."""

from minerador.errors import MineradorError
from minerador.knowledge.keys import KindNames, phrase

MAX_WORDS = 30

_LONGEST_KIND_NAME = 4


def needs_of(text: str, kinds: KindNames, *, as_prefixes: bool = False) -> list[str]:
    """An expression for each word or name of a product kind. A phrase holds only letters and digits, so no syntax."""
    words = [word for word in text.split() if phrase(word).strip()]
    if len(words) > MAX_WORDS:
        raise MineradorError(f"a search takes at most {MAX_WORDS} words")
    needs = []
    while words:
        sizes = range(min(_LONGEST_KIND_NAME, len(words)), 0, -1)
        size = next((size for size in sizes if phrase(" ".join(words[:size])) in kinds.phrases), 1)
        typed, words = phrase(" ".join(words[:size])), words[size:]
        choices = [f'"{typed}"{"*" if as_prefixes else ""}']
        if (kind := kinds.phrases.get(typed, typed)) != typed:
            choices.append(f'"{kind}"')
        needs.append(f"({' OR '.join(choices)})")
    return needs


def company_expression(needs: list[str]) -> str:
    return " AND ".join(needs)


def product_expression(needs: list[str]) -> str:
    """The seller's name and towns may meet some needs, as in `tyres pasadena`, but the product must meet one."""
    return f"{company_expression(needs)} AND goods: ({' OR '.join(needs)})"
