"""Words and phrases as 64-bit keys.

A key depends on the text alone, so shards, corpora and queries agree without a shared vocabulary.
The chance that any two of 40 million phrases share a key is 4 in 100,000.
"""

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import Ints, Keys, kernel


@kernel
def mix(key: np.uint64) -> np.uint64:
    """The SplitMix64 finaliser: every input bit reaches every output bit."""
    key = (key ^ (key >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    key = (key ^ (key >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return key ^ (key >> np.uint64(31))


@kernel
def extend(phrase_key: np.uint64, word_key: np.uint64) -> np.uint64:
    """The key of a phrase with one more word. The empty phrase is 0, so a one-word phrase is its word."""
    return mix(phrase_key) + word_key


def string_bytes(strings: pa.Array) -> tuple[Ints, Ints]:
    """The UTF-8 bytes of an array of strings, and each string's offsets into them."""
    strings = strings.cast(pa.large_string())
    _, offsets, data = strings.buffers()
    first = strings.offset
    return (
        np.array(np.frombuffer(data or b"", np.uint8)),
        np.array(np.frombuffer(offsets or bytes(8), np.int64)[first : first + len(strings) + 1]),
    )


def phrase_keys(phrases: pa.Array | pa.ChunkedArray | list[str]) -> Keys:
    """The keys of words, or of phrases written with one space between tokens."""
    if isinstance(phrases, pa.ChunkedArray):  # pa.array would go through it in Python
        return np.concatenate([np.empty(0, np.uint64), *map(phrase_keys, phrases.chunks)])
    return _hash_phrases(*string_bytes(pa.array(phrases, pa.large_string())))


@kernel
def _hash_phrases(data: Ints, offsets: Ints) -> Keys:
    keys = np.zeros(len(offsets) - 1, np.uint64)
    for row in range(len(keys)):
        word = np.uint64(1)
        for byte in data[offsets[row] : offsets[row + 1]]:
            if byte == 32:
                keys[row] = extend(keys[row], word)
                word = np.uint64(1)
            else:
                word = mix(word * np.uint64(257) + np.uint64(byte))
        keys[row] = extend(keys[row], word)
    return keys


@kernel
def span_keys(word_keys: Keys, tokens: Ints, starts: Ints, lengths: Ints) -> Keys:
    keys = np.zeros(len(starts), np.uint64)
    for span, start in enumerate(starts):
        for position in range(start, start + lengths[span]):
            keys[span] = extend(keys[span], word_keys[tokens[position]])
    return keys
