"""Products that a site states for programs."""
