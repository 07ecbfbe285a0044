"""One parse per page: DOM, visible lines, links and markup."""
