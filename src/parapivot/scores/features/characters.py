"""How many of their characters two phrases share."""

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import Floats, Ints, kernel
from parapivot.core.keys import string_bytes

_NAMES = ["prefix", "suffix", "subsequence", "first", "second"]


def character_overlaps(phrases: pa.Array, firsts: Ints, seconds: Ints) -> dict[str, Floats]:
    """The shares that are common, and each phrase's length."""
    return dict(zip(_NAMES, _character_overlaps(*string_bytes(phrases), firsts, seconds), strict=True))


@kernel
def _character_overlaps(data: Ints, offsets: Ints, firsts: Ints, seconds: Ints) -> Floats:
    """Over the first 62 bytes, so that one integer can hold a row of the subsequence table (Hyyrö 2004)."""
    overlaps, places = np.zeros((5, len(firsts)), np.float32), np.zeros(256, np.int64)
    for pair in range(len(firsts)):
        first, second = offsets[firsts[pair]], offsets[seconds[pair]]
        first_size, second_size = (
            min(offsets[firsts[pair] + 1] - first, 62),
            min(offsets[seconds[pair] + 1] - second, 62),
        )
        shorter, prefix, suffix = min(first_size, second_size), 0, 0
        while prefix < shorter and data[first + prefix] == data[second + prefix]:
            prefix += 1
        while suffix < shorter and data[first + first_size - 1 - suffix] == data[second + second_size - 1 - suffix]:
            suffix += 1
        for place in range(first_size):
            places[data[first + place]] |= 1 << place
        unmatched = everything = (1 << first_size) - 1
        for place in range(second_size):
            matches = unmatched & places[data[second + place]]
            unmatched = ((unmatched + matches) | (unmatched - matches)) & everything
        common = 0
        for place in range(first_size):
            places[data[first + place]] = 0
            common += 1 - (unmatched >> place & 1)
        overlaps[0, pair], overlaps[1, pair] = prefix / max(shorter, 1), suffix / max(shorter, 1)
        overlaps[2, pair] = 2 * common / max(first_size + second_size, 1)
        overlaps[3, pair], overlaps[4, pair] = first_size, second_size
    return overlaps
