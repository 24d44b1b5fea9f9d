"""What one build has learnt of its words. It is stored with the lexicon, and no sentence can be made out from it."""

#: Folders among a lexicon's tables: for `substitute` and `rewrite`, and for `export`.
USAGE, TERMS = "profile/usage", "profile/terms"
#: How often the text has each listed phrase. Only a lexicon that has come without its text needs it.
COUNTS = "profile/counts.parquet"
