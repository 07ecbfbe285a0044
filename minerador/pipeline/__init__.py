"""From sources, through workers, into the store."""
