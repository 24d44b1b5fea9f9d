"""Scoring any pair of phrases, exactly, by any method."""
