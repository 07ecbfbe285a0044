"""Which companies are alike: their profiles, and `similar`."""
