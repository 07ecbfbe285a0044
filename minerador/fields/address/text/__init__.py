"""Reads addresses in lines of text: each line is cut into pieces, and neighbouring pieces are gathered."""
