"""Accounts on social networks."""
