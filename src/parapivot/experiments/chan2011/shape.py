"""A baseline that uses no corpus."""

import pandas as pd


def same_shape(pairs: pd.DataFrame) -> pd.Series:
    """A point each for the same number of words, the same first word and the same last word."""
    phrases, candidates = pairs["phrase"].str.split(), pairs["candidate"].str.split()
    tests = [
        phrases.str.len() == candidates.str.len(),
        phrases.str[0] == candidates.str[0],
        phrases.str[-1] == candidates.str[-1],
    ]
    return pd.concat(tests, axis=1).sum(axis=1)
