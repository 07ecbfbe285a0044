"""A site repeats its buttons, classes and prices, and judging each once saves a fifth of the time spent on products.

Nothing is kept past the site.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])
_forgetters: list[Callable[[], None]] = []


def remembered(function: _Function) -> _Function:
    """For pure functions that are called only within `one_site`. Callers share the result, so none may change it."""
    cached = cache(function)
    _forgetters.append(cached.cache_clear)
    return cast(_Function, cached)


@contextmanager
def one_site() -> Iterator[None]:
    try:
        yield
    finally:
        for forget in _forgetters:
            forget()
