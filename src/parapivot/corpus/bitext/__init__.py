"""Sentence pairs from the files that people have: line-aligned text, tables, TMX and gettext."""
