"""WARC files: scanned once for an index, then read site by site."""

OUR_WARCINFO = b"software: Minerador\r\nformat: WARC File Format 1.1\r\n"
"""Opens each file of a knowledge base's `pages` folder. All pages of such a file belong to one site."""
