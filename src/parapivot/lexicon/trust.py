"""Whether to run the Python scorers that a lexicon carries.

Nothing inside a lexicon can show who built it, since whoever sends one can write anything there. So a build
leaves each scorer's hash among the user's own files.
"""

import hashlib
import json
import logging
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from parapivot.core.errors import escape_controls
from parapivot.lexicon.stored import StoredLexicon


def remember_scorers(root: Path) -> None:
    """Of a lexicon that this user has just built. Without a writable home, `score` will ask for --trust."""
    stored = StoredLexicon(root)
    for name in stored.description.scorers:
        with suppress(OSError):
            record = _record(stored, name)
            record.parent.mkdir(parents=True, exist_ok=True)
            record.touch()


def refused_scorers(stored: StoredLexicon, trust: bool) -> set[str]:
    """Those that must not be run. The user is told of them."""
    refused = set()
    for name, scorer in stored.description.scorers.items():
        if trust or _is_remembered(stored, name):
            continue
        refused.add(name)
        _warn(
            f"`{name}` is left empty: it would run the Python code in {stored.folder / scorer.file}, "
            "and there is no record that you built this lexicon here. "
            "Read that file, and then pass --trust (in Python, trust=True)."
        )
    return refused


def _is_remembered(stored: StoredLexicon, name: str) -> bool:
    with suppress(OSError):
        return _record(stored, name).exists()
    return False


def _record(stored: StoredLexicon, name: str) -> Path:
    """The call counts too: the same file could do harm by another function, or with other arguments."""
    scorer = stored.description.scorers[name]
    call = json.dumps([scorer.function, scorer.parameters], sort_keys=True).encode()
    digest = hashlib.sha256(call + b"\n" + stored.check(scorer.file).read_bytes())
    return user_data_path("parapivot") / "scorers" / digest.hexdigest()


def _warn(message: str) -> None:
    logging.getLogger("parapivot").warning("warning: %s", escape_controls(message))
