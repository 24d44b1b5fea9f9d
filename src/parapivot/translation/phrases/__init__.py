"""Count tables: how often each word, phrase or labelled phrase is linked to each pivot.

All three are a folder of one shape, described in docs/formats.md: `targets.parquet` and `pivots.parquet`,
sorted by key, and `pairs.parquet`, which refers to their rows.
"""
