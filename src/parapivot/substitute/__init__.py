"""Paraphrases in a sentence: `substitute` and `rewrite`."""
