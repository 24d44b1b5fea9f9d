"""Ranked paraphrases from translated text. These names are the whole public Python interface."""

from typing import TYPE_CHECKING, Any

from parapivot.core.errors import ParapivotError

if TYPE_CHECKING:
    from parapivot.lexicon.reader import Explanation, Lexicon, Paraphrase, Pivot, Substitute

__all__ = ["Explanation", "Lexicon", "Paraphrase", "ParapivotError", "Pivot", "Substitute"]


def __getattr__(name: str) -> Any:
    """Import the reader on first use, so that the workflow's jobs do not wait for it."""
    if name not in __all__:
        raise AttributeError(name)
    from parapivot.lexicon import reader

    return getattr(reader, name)
