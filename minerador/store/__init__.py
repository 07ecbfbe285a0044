"""The knowledge base on disk: SQLite and the page archive."""
