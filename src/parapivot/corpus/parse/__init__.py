"""Labelled constituents for the target side, from spaCy or from Penn Treebank trees."""
