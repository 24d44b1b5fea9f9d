"""Splitting rated pairs by their source phrase."""

import numpy as np
import pandas as pd

from parapivot.core.arrays import Bools, Ints
from parapivot.core.keys import phrase_keys


def fold_numbers(rated: pd.DataFrame, folds: int, salt: object) -> Ints:
    """A hash of the source phrase decides, so the order of the rows does not."""
    return (phrase_keys([f"{salt}:{phrase}." for phrase in rated["phrase"]]) % np.uint64(folds)).astype(int)


def is_development(rated: pd.DataFrame) -> Bools:
    """The fixed fifth of the source phrases on which defaults may be chosen."""
    return fold_numbers(rated, 5, "development") == 0


def seen_in(rated: pd.DataFrame, others: pd.DataFrame) -> Bools:
    """Which pairs are among the others, one way round or the other."""
    pairs = pd.MultiIndex.from_frame(rated[["phrase", "candidate"]])
    known = pd.MultiIndex.from_frame(others[["phrase", "candidate"]])
    return pairs.isin(known) | pairs.isin(known.swaplevel())
