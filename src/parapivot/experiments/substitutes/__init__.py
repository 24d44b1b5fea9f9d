"""Whole lists, and substitutes in a sentence, measured against the substitutes that people gave."""
