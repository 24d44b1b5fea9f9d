"""What one build knows of its words, gathered once and stored with the lexicon. `stages` makes it."""

#: Raise it whenever a table changes its meaning, or a feature does. A lexicon's rankers go with its version.
VERSION = 1
#: Folders of the profile. No sentence can be made out from these two, which serve `substitute` and `export`.
USAGE, TERMS = "usage", "terms"
#: These, and the translations, serve the rankers. They stay with the text.
RARE_WORDS, COMPANY, GRAMMAR = "rare", "company", "grammar"
