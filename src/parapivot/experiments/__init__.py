"""Judgments, statistics, the two papers' tables, training, sweeps and rendering."""
