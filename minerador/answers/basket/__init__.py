"""`buy`: the cheapest way to buy a whole list."""
