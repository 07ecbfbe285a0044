"""Postal addresses: from text, markup and map links."""
