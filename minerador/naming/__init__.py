"""The grammar of products' names: their words, what each word is, and which one says what is sold."""
