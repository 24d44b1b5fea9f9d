"""Comparing two phrases word by word, by their letters and the profile's counts alone."""
