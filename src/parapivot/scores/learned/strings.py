"""Features of a pair's spelling: shared characters, and the kinds of word in which the two differ."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.arrays import Floats, Ints, inner_kernel, kernel
from parapivot.core.keys import string_bytes
from parapivot.core.stop_words import stop_words
from parapivot.scores.evidence import Evidence, once
from parapivot.scores.pairs import Pairs

_NEGATIONS = ["not", "n't", "no", "never", "none", "nothing", "nobody", "neither", "nor", "without", "cannot"]
_PRONOUNS = "i me my we us our you your he him his she her they them their it its".split()  # noqa: SIM905
_KINDS = ["words", "content_words", "numbers", "punctuation", "negations", "pronouns", "information"]
_CHARACTER_FEATURES = ["common_prefix", "common_suffix", "common_subsequence", "first_characters", "second_characters"]


@once
def information(evidence: Evidence) -> Floats:
    """For each word, a weight from 0 (very frequent) to 1 (rare), as in Arora et al. (2017)."""
    unigrams = evidence.unigrams()
    return 1e-3 / (1e-3 + unigrams.counts_of(evidence.words().word_keys) / unigrams.total)


@once
def _word_kinds(evidence: Evidence) -> Floats:
    words = evidence.words().vocabulary

    def among(kind: list[str]) -> np.ndarray:
        return np.array(pc.is_in(words, pa.array(kind, pa.string())))

    has_letter, has_digit = (np.array(pc.match_substring_regex(words, kind)) for kind in (r"\pL", r"\pN"))
    content = has_letter & ~among(sorted(stop_words("en")))
    kinds = [np.ones(len(words)), content, has_digit, ~has_letter & ~has_digit, among(_NEGATIONS), among(_PRONOUNS)]
    return np.column_stack([*kinds, information(evidence)])


@once
def _bytes(evidence: Evidence) -> tuple[Ints, Ints]:
    return string_bytes(evidence.phrases)


def string_features(pairs: Pairs) -> dict[str, Floats]:
    words = pairs.evidence.words()
    sums = _word_differences(words.tokens, words.offsets, _word_kinds(pairs.evidence), pairs.first, pairs.second)
    features = {
        f"{part}_{kind}": sums[i, j]
        for i, part in enumerate(("lost", "added", "kept"))
        for j, kind in enumerate(_KINDS)
    }
    changed = features["lost_information"] + features["added_information"]
    features["changed_share"] = changed / (changed + 2 * features["kept_information"] + 1e-9)
    return features | character_features(pairs)


def character_features(pairs: Pairs) -> dict[str, Floats]:
    characters = _character_overlaps(*_bytes(pairs.evidence), pairs.first, pairs.second)
    return dict(zip(_CHARACTER_FEATURES, characters, strict=True))


@inner_kernel
def contains(tokens: Ints, start: int, end: int, token: int) -> bool:
    found = False
    for place in range(start, end):
        found |= tokens[place] == token
    return found


@kernel
def _word_differences(tokens: Ints, offsets: Ints, kinds: Floats, firsts: Ints, seconds: Ints) -> Floats:
    """Each kind's sum over the words only in the first phrase, only in the second, and in both."""
    sums = np.zeros((3, kinds.shape[1], len(firsts)), np.float32)
    for pair in range(len(firsts)):
        for side, (own, other) in enumerate(((firsts[pair], seconds[pair]), (seconds[pair], firsts[pair]))):
            for place in range(offsets[own], offsets[own + 1]):
                shared = contains(tokens, offsets[other], offsets[other + 1], tokens[place])
                for kind in range(kinds.shape[1]):
                    sums[2 if shared else side, kind, pair] += kinds[tokens[place], kind] * (0.5 if shared else 1)
    return sums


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
