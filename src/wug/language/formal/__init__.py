"""Formal languages. A string is text with one character to a symbol."""
