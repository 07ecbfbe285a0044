"""The limits that hold for every site, whatever the options."""

MAX_SITE_BYTES = 100_000_000
MAX_SAVED_PAGES = 5000
MAX_URL_LENGTH = 2000
MAX_REDIRECTS = 10
