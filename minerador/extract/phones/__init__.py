"""Phones, faxes and WhatsApp numbers: from text, links and markup."""

from minerador.extract.phones.proposing import propose

__all__ = ["propose"]
