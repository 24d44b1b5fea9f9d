"""Where a lexicon's `Usage` comes from: its profile, its own text, or else the English one in the package."""

import hashlib
import json
import logging
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from parapivot.core.checksums import file_checksums
from parapivot.core.errors import ParapivotError
from parapivot.core.storage import atomic
from parapivot.lexicon.profile import USAGE
from parapivot.lexicon.stored import StoredLexicon
from parapivot.lexicon.substitute.usage import FORMAT_VERSION, Usage

#: The usage and the thesaurus that go with the bundled lexicon.
ENGLISH = Path(__file__).with_name("english")
_SLOW_SENTENCES = 50_000


def own_usage(stored: StoredLexicon) -> Usage | None:
    """None for a compact lexicon."""
    if stored.has(USAGE):
        return Usage.load(stored.check(USAGE))
    return _from_text(stored) if stored.description.segments else None


def _from_text(stored: StoredLexicon) -> Usage:
    """For a lexicon without a profile. It is kept in the user's cache folder, since a lexicon may be read-only."""
    from parapivot.lexicon.profile.usage import sampled_text
    from parapivot.lexicon.substitute.counting import count_usage

    description = stored.description
    tables = [f"{folder}/segments.parquet" for folder in description.segments]
    checksums = [description.checksums.get(name) or file_checksums(stored.check(name)) for name in tables]
    key = json.dumps([FORMAT_VERSION, description.language, description.tokenized, checksums])
    folder = user_cache_path("parapivot") / "usage" / hashlib.sha256(key.encode()).hexdigest()[:24]
    with suppress(ParapivotError):  # absent or damaged
        return Usage.load(folder)
    text = sampled_text([stored.check(name).parent for name in tables], description.language, description.tokenized)
    if len(text) > _SLOW_SENTENCES:
        logging.getLogger("parapivot").info("Reading the lexicon's text. This is done once.")
    return _through_disk(count_usage([text], description.language, 1), folder)


def _through_disk(usage: Usage, folder: Path) -> Usage:
    """Saving rounds the numbers, and the first answer must be the same as later ones."""
    with TemporaryDirectory() as scratch:
        usage.save(Path(scratch))
        with suppress(ParapivotError), atomic(folder) as copy:  # without a cache, every run counts again
            shutil.copytree(scratch, copy)
            shutil.rmtree(folder, ignore_errors=True)
        return Usage.load(Path(scratch))
