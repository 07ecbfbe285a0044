"""Amounts of money in text; no HTML."""
