"""The company's name and legal name."""
