"""WARC files: scanned once for an index, then read site by site."""
