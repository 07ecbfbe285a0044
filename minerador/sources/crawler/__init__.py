"""The crawler: one file for each policy. `walk` applies them to one site, and `crawling` to many at once."""
