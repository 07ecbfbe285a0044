"""Postal addresses: from text, markup, store locators and map links."""
