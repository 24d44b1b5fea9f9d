"""A lexicon on disk: `lexicon.json` describes it and names the folder that holds its tables."""

from pathlib import Path

FORMAT_VERSION = 3
DESCRIPTION = "lexicon.json"
#: Among the tables: the profile's folder, and how often the text has each listed phrase, if the text is withheld.
PROFILE, COUNTS = "profile", "profile/counts.parquet"
UNLISTED = "unlisted.parquet"  # of a compact lexicon: the words and expressions that it has no entry for
THESAURUS = "thesaurus.parquet"  # only the bundled English lexicon has it
ROWS_A_GROUP = 32_768  # a look-up reads one group
REBUILD = "Copy the lexicon again whole, or delete what is damaged and build it again with the same command."
GIVE_A_LEXICON = "Give the --out folder of `parapivot build` or `parapivot run`."


def private_folder(root: Path) -> Path:
    """Beside a lexicon that was built without its text: the whole lexicon, for its owner alone."""
    return Path(f"{root.resolve()}.private")
