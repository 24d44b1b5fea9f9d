"""Lexicons that an earlier parapivot wrote, converted as they are opened. No other code knows of versions."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow.compute as pc
import pyarrow.parquet as pq

from parapivot.profile import TERMS, USAGE, VERSION

if TYPE_CHECKING:
    from parapivot.lexicon.stored import StoredLexicon

#: What the rankers read. Those of an earlier build know other features than ours.
_RANKERS_INPUTS = ("ranker", "swap_model", "profiles", "profile", "translations", "models", "wordnet")
#: The profile is made anew for each command, so it comes from less text than a build's does.
_MOST_TOKENS = {USAGE: 4_000_000, TERMS: 30_000_000}
_MOST_LINES = 150_000  # of each bitext, where the lexicon has no tokens
_SLOW_TOKENS = 500_000


def has_checksum(stored: dict[str, Any]) -> bool:
    return stored["format_version"] != 1


def converted(stored: dict[str, Any], root: Path) -> dict[str, Any]:
    """The content of `lexicon.json` as this parapivot would write it. A damaged one is left for its reader to name."""
    settings, inputs = stored.get("settings"), stored.get("inputs")
    if stored.get("profile_version") == VERSION or not isinstance(settings, dict):
        return stored
    stored = {**stored, "profile_version": None}
    if isinstance(model := settings.get("model"), dict):
        stored["settings"] = {name: value for name, value in settings.items() if name != "model"}
        stored["settings"]["models"] = {"learned": model.get("name")}
    if isinstance(inputs, dict):
        stored["inputs"] = {name: value for name, value in inputs.items() if name not in _RANKERS_INPUTS}
    if stored["format_version"] == 1:
        stored["by_unicode"] = False
        if inputs and (phrases := root / str(stored.get("folder")) / "phrases.parquet").is_file():
            with phrases.open("rb") as file:  # its rarest entry shows the `lexicon.min_count` that it does not record
                stored["min_count"] = pc.min(pq.ParquetFile(file).read(["occurrences"])["occurrences"]).as_py()
    return stored


def write_profile(lexicon: "StoredLexicon", part: str, out: Path) -> None:
    """The usage or the terms, from the text of a whole lexicon that has no profile of our version."""
    from parapivot.core.tables import read_groups
    from parapivot.core.text import Text
    from parapivot.corpus.tokenise.corpus import tokenise
    from parapivot.profile.neighbours import count_neighbours, stream_of
    from parapivot.profile.running_text import RunningText
    from parapivot.profile.storage import COARSE, save
    from parapivot.profile.terms import find_terms
    from parapivot.profile.usage import usage_of
    from parapivot.profile.words import collect_words

    description, language = lexicon.description, lexicon.description.language
    if shards := lexicon.text_shards():
        text = RunningText.sampled([shards], language, 2 * _MOST_TOKENS[part])
    else:
        tables = (lexicon.check(f"{folder}/segments.parquet") for folder in description.segments)
        groups = (next(read_groups(table, ["target"]))["target"][:_MOST_LINES] for table in tables)
        parts = [tokenise(group.combine_chunks(), language, description.tokenized) for group in groups]
        text = RunningText(Text.concatenate(parts), language)
    if len(text.cased.tokens) > _SLOW_TOKENS:
        logging.getLogger("parapivot").info("Reading this older lexicon's text. Build it again, and none is read.")
    words = collect_words(text, dict.fromkeys(text.lowered.vocabulary.to_pylist(), 1))
    if part == TERMS:
        find_terms(text, words).save(out)
    else:
        words.save(out)
        save(usage_of(words, count_neighbours(stream_of(text, words), words)), out, COARSE)
