"""One module for each topic. Its `pages` and its `api` call the same functions."""
