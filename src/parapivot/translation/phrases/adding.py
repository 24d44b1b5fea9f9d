"""One row for each phrase pair, from rows for each of its shards, link patterns or instances."""

from functools import cache

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import run_starts, sort_order, sum_runs
from parapivot.translation.phrases.extraction import PATTERN_STRIDE, pattern_links


def add_up(columns: dict[str, np.ndarray], first: str, second: str) -> dict[str, np.ndarray]:
    """The pairs in the order of two columns of ids."""
    lowest = columns[first].min() if len(columns[first]) else 0
    keys = [columns[first] - lowest, columns[second]]
    if "links" in columns:
        patterns = pa.array(columns["links"]).dictionary_encode()
        keys.append(patterns.indices.to_numpy())
    order = sort_order(*keys)
    keys = [key[order] for key in keys]
    starts, counts = run_starts(*keys[:2]), columns["count"][order]
    pairs = {first: keys[0][starts] + lowest, second: keys[1][starts], "count": sum_runs(counts, starts).astype("i4")}
    if "pivot_count" in columns:
        pairs["pivot_count"] = columns["pivot_count"][order[starts]]
    if "segments" in columns:
        pairs["segments"] = sum_runs(columns["segments"][order], starts).astype("i4")
    if "links" not in columns:
        return pairs

    # Each direction's lexical weight comes from the pair's commonest pattern.
    variants = run_starts(*keys)
    variant_counts = sum_runs(counts, variants)
    pair_starts = run_starts(keys[0][variants], keys[1][variants])
    for side, name in enumerate(("lex_target", "lex_pivot")):
        preferences = [_preference(pattern, side) for pattern in patterns.dictionary.to_pylist()]
        ranks = np.argsort(sorted(range(len(preferences)), key=preferences.__getitem__))
        merit = (variant_counts << 24) | ranks.astype(np.int64)[keys[2][variants]]
        best = np.repeat(np.maximum.reduceat(merit, pair_starts), np.diff(pair_starts, append=len(merit)))
        chosen = order[variants[merit == best]]
        pairs[name] = columns[name][chosen]
        pairs.setdefault("links", columns["links"][chosen])
    return pairs


def conditionals(joint: np.ndarray, target_counts: np.ndarray, pivot_counts: np.ndarray) -> dict[str, np.ndarray]:
    """p(e|f) and p(f|e)."""
    return {"p_target": (joint / pivot_counts).astype("f4"), "p_pivot": (joint / target_counts).astype("f4")}


@cache
def _preference(pattern: int, side: int) -> list[list[int]]:
    """Among equally common patterns Moses takes the greatest, comparing each word's linked positions."""
    links = pattern_links(pattern)
    return [[link[1 - side] for link in links if link[side] == word] for word in range(PATTERN_STRIDE)]
