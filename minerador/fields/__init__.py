"""One home for each field."""
