"""From a site's pages to its record."""
