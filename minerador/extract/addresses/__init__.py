"""Postal addresses: from text, markup and map links."""

from minerador.extract.addresses.proposing import propose

__all__ = ["propose"]
