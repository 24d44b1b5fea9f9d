"""Ratings of paraphrases from every source, in one schema, and their scores."""
