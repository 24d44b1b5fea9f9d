"""Dictionaries as pivots. A dictionary is a bitext that needs no alignment: each row is a phrase pair, seen once."""
