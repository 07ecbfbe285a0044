"""Phones, faxes and WhatsApp numbers: from text, links and markup."""
