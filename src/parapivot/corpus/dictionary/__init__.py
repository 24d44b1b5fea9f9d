"""Readers of dictionaries. Each gives rows of `rows.ROWS`."""
