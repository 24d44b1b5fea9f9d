"""Where a lexicon's `Usage` comes from: its own text, or else the English one in the package."""

import hashlib
import json
import logging
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
from platformdirs import user_cache_path

from parapivot.core.errors import ParapivotError
from parapivot.core.storage import atomic
from parapivot.corpus.tokenise.corpus import tokenise
from parapivot.lexicon.checksums import file_checksums
from parapivot.lexicon.columns import arrow_integers
from parapivot.lexicon.stored import StoredLexicon
from parapivot.lexicon.substitute.counting import count_usage
from parapivot.lexicon.substitute.usage import FORMAT_VERSION, Usage

#: The usage and the thesaurus that go with the bundled lexicon.
ENGLISH = Path(__file__).with_name("english")
_MAX_SENTENCES = 500_000
_SLOW_SENTENCES = 50_000


def own_usage(stored: StoredLexicon) -> Usage:
    """Counted on first use, and kept in the user's cache folder, since a lexicon may be read-only."""
    description = stored.description
    tables = [f"{folder}/segments.parquet" for folder in description.segments]
    checksums = [description.checksums.get(name) or file_checksums(stored.check(name)) for name in tables]
    key = json.dumps([FORMAT_VERSION, description.language, description.tokenized, checksums])
    folder = user_cache_path("parapivot") / "usage" / hashlib.sha256(key.encode()).hexdigest()[:24]
    with suppress(ParapivotError):  # absent or damaged
        return Usage.load(folder)
    sentences = _sentences(stored, tables)
    if len(sentences) > _SLOW_SENTENCES:
        logging.getLogger("parapivot").info("Reading the lexicon's text. This is done once.")
    usage = count_usage([tokenise(sentences, description.language, description.tokenized)], description.language, 1)
    return _through_disk(usage, folder)


def _sentences(stored: StoredLexicon, tables: list[str]) -> pa.Array:
    """At most `_MAX_SENTENCES`, spread evenly over the corpora."""
    total, parts = 0, []
    for name in tables:
        with stored.table(name) as file:
            total += file.metadata.num_rows
    for name in tables:
        with stored.table(name) as file:
            for batch in file.iter_batches(columns=["target"]):
                rows = np.arange(0, len(batch), max(1, total / _MAX_SENTENCES))
                parts.append(batch["target"].take(arrow_integers(rows)).cast(pa.large_string()))
    return pa.concat_arrays(parts)


def _through_disk(usage: Usage, folder: Path) -> Usage:
    """Saving rounds the numbers, and the first answer must be the same as later ones."""
    with TemporaryDirectory() as scratch:
        usage.save(Path(scratch))
        with suppress(ParapivotError), atomic(folder) as copy:  # without a cache, every run counts again
            shutil.copytree(scratch, copy)
            shutil.rmtree(folder, ignore_errors=True)
        return Usage.load(Path(scratch))
