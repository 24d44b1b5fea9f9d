"""Ranked paraphrases from translated text."""
