"""The buyer's answers: which products are the thing asked for, what they cost delivered, and the cheapest basket."""
