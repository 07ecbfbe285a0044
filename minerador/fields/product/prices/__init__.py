"""Finds the money that a page shows, and tells the price from the amounts around it."""
