"""What an export reads of a lexicon's profile. For a lexicon that has none, the same is taken from its text."""

from pathlib import Path

import pyarrow as pa

from parapivot.lexicon.profile import TERMS
from parapivot.lexicon.profile.terms import Terms, find_terms
from parapivot.lexicon.stored import StoredLexicon


def text_shards(lexicon: StoredLexicon) -> list[Path]:
    """None of a compact lexicon, or of one that has come without its private folder."""
    whole = lexicon.whole
    return [whole.check(name) for name in (whole.description.inputs or {}).get("text", [])] if whole else []


def terms_of(lexicon: StoredLexicon) -> Terms:
    def read(name: str) -> pa.Table:
        with lexicon.table(f"{TERMS}/{name}") as file:
            return file.read()

    return Terms.load(read) if lexicon.has(TERMS) else find_terms(text_shards(lexicon), lexicon.description.language)
