"""Tax and company numbers."""
