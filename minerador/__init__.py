"""Turn company websites into a knowledge base."""
