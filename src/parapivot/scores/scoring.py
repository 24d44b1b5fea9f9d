"""`score`: the one way from pairs to scores, for the lexicon, evaluation and the command line alike."""

import sys
import traceback
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from parapivot.core.arrays import Floats
from parapivot.core.errors import ParapivotError
from parapivot.scores.methods import METHODS
from parapivot.scores.pairs import Pairs


def score(pairs: Pairs, methods: Sequence[str]) -> dict[str, Floats]:
    """One column for each method: one of the papers', or of the config's `scorers`. rankers.py adds ours."""
    return {name: METHODS[name].score(pairs) if name in METHODS else _own_score(pairs, name) for name in methods}


def _own_score(pairs: Pairs, name: str) -> Floats:
    import pandas as pd

    scorer, path = pairs.evidence.scoring.scorers[name], pairs.evidence.sources.scorers[name]
    phrases, paraphrases = (texts.to_pylist() for texts in pairs.texts())
    table = pd.DataFrame({"phrase": phrases, "paraphrase": paraphrases} | score(pairs, scorer.needs))
    try:
        with pairs.evidence.lock:  # the user's code need not be safe for threads
            values = np.asarray(_load(path, scorer.function)(table, **scorer.parameters), np.float64)
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        raise ParapivotError(
            f"the scorer {name} failed with {type(error).__name__}: {error}",
            "Correct it and run again; only scoring is repeated. Columns that it reads belong in `needs`.",
            path=path,
            line=lines[-1] if lines else None,
        ) from error
    if values.shape != (len(pairs),):
        raise ParapivotError(
            f"the scorer {name} returned the shape {values.shape} for {len(pairs):,} pairs.",
            "Return one number for each row, with NaN where there is no score.",
            path=path,
        )
    return np.where(np.isfinite(values), values, np.nan)


def _load(path: Path, function: str) -> Callable[..., Any]:
    return getattr(_module(path, path.read_bytes()), function)


@cache
def _module(path: Path, source: bytes) -> ModuleType:
    """From the bytes themselves: Python's own cache goes by times, and would be written beside the file."""
    module = sys.modules[f"parapivot_scorer_{path.stem}"] = ModuleType(f"parapivot_scorer_{path.stem}")
    module.__file__ = str(path)
    exec(compile(source, path, "exec"), module.__dict__)
    return module
