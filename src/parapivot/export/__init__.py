"""Writing a lexicon in the formats that other programs read."""
