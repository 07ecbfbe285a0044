"""Quick search and counts over a knowledge base, from an index that follows its changes."""
