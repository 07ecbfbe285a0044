"""Products as a visitor reads them: in lists, tables and sentences, and on a page of their own."""
