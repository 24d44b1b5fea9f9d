"""Whole lists, and substitutes in a sentence, measured against the substitutes that people gave."""

DATA_SETS = ("lexsub", "swords", "benchls", "mwls1", "substitution-judgments")
