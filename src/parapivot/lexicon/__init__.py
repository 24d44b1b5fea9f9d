"""The lexicon: writing it, looking phrases up in it, and exporting it."""
