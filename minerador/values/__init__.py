"""Text in, typed value out; no HTML."""
