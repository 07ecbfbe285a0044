"""When a company is open."""
