"""Ranked paraphrases from translated text. These names are the whole public Python interface."""

from typing import TYPE_CHECKING, Any

from parapivot.core.errors import ParapivotError

if TYPE_CHECKING:
    from parapivot.api import Explanation, Lexicon, Paraphrase, Pivot, Sense, Substitute

__all__ = ["Explanation", "Lexicon", "Paraphrase", "ParapivotError", "Pivot", "Sense", "Substitute"]


def __getattr__(name: str) -> Any:
    """Import them on first use, so that the workflow's jobs do not wait for it."""
    if name not in __all__:
        raise AttributeError(name)
    from parapivot import api

    return getattr(api, name)
