"""Gives a user's sheet back whole, with what their firms' sites say in new columns."""
