"""The text of the stored pages: its index, and `search`."""
