"""Kept until its last user imports page.visibility."""

from minerador.page.visibility import is_hidden

__all__ = ["is_hidden"]
