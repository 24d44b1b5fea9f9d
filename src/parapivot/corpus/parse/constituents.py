"""Labelled constituents, and how they are derived from a dependency parse."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from parapivot.core.arrays import Bools, Ints, kernel, row_numbers, run_starts
from parapivot.core.text import Text


class Constituents(NamedTuple):
    """Spans of a text's tokens, ordered by start. Each has one category: the lowest of a unary chain."""

    starts: Ints
    ends: Ints
    categories: pa.DictionaryArray

    @classmethod
    def lowest(cls, starts: Ints, ends: Ints, ids: Ints, names: pa.Array) -> "Constituents":
        """From spans in which a lower node comes before a higher one."""
        order = np.argsort((starts.astype(np.int64) << 32) | ends, kind="stable")
        order = order[run_starts(starts[order], ends[order])]
        categories = names.take(ids[order]).dictionary_encode()
        return cls(starts[order].astype(np.int32), ends[order].astype(np.int32), categories)

    def save(self, path: Path) -> None:
        pq.write_table(pa.table(list(self), names=["start", "end", "category"]), path)

    @classmethod
    def load(cls, path: Path) -> "Constituents":
        starts, ends, categories = pq.read_table(path).columns
        names = categories.cast(pa.large_string()).combine_chunks().dictionary_encode()
        return cls(np.array(starts), np.array(ends), names)


_PHRASE_OF_TAG = {"V": "VP", "M": "VP", "I": "PP", "T": "PP", "J": "ADJP", "R": "ADVP", "W": "WHNP"}
_SUBJECTS = ["nsubj", "nsubjpass", "csubj", "csubjpass", "expl"]


def from_dependencies(parses: pa.Table, offsets: Ints) -> Constituents:
    """Subtrees, plus what a treebank brackets and dependencies do not.

    Those are verb phrases (from a verb or auxiliary to the right edge), base noun phrases (from the left
    edge to the head) and the clause after a complementiser.
    """
    tags, relations = (Text.from_lists(parses[name].combine_chunks()) for name in ("tags", "relations"))
    words = np.arange(offsets[-1])
    heads = words + parses["heads"].combine_chunks().flatten().to_numpy()
    tag_names = tags.vocabulary.to_pylist()
    names = [*tag_names, "NP", "VP", "PP", "ADJP", "ADVP", "WHNP", "S", "SBAR"]

    def related(*kinds: str) -> Bools:
        return np.array(pc.is_in(relations.vocabulary, pa.array(kinds)))[relations.tokens]

    def has_child(children: Bools) -> Bools:
        return np.bincount(heads[children], minlength=len(words)) > 0

    left, right = _edges(heads, related("punct"))
    phrases = np.array([names.index(_PHRASE_OF_TAG.get(tag[:1], "NP")) for tag in tag_names], int)[tags.tokens]
    verb, noun = phrases == names.index("VP"), phrases == names.index("NP")
    complementiser = related("mark") & verb[heads]
    auxiliary = related("aux", "auxpass") & verb[heads] & (words < heads)
    root = heads == words
    phrases[verb & has_child(related(*_SUBJECTS))] = names.index("S")
    phrases[verb & (has_child(complementiser) | related("relcl"))] = names.index("SBAR")
    sentences = row_numbers(offsets)

    everywhere = np.ones(len(words), bool)
    spans: list[tuple[Bools, Ints, Ints, Ints | int]] = [
        (everywhere, words, words + 1, tags.tokens),
        (noun, left, words + 1, names.index("NP")),
        (verb, words, right, names.index("VP")),
        (auxiliary, words, right[heads], names.index("VP")),
        (complementiser, words + 1, right[heads], names.index("S")),
        (everywhere, left, right, phrases),
        (root, offsets[sentences], offsets[sentences + 1], phrases),
    ]
    starts, ends, ids = (
        np.concatenate([np.broadcast_to(span[column], len(words))[span[0]] for span in spans]) for column in (1, 2, 3)
    )
    filled = starts < ends
    return Constituents.lowest(starts[filled], ends[filled], ids[filled], pa.array(names))


@kernel
def _edges(heads: Ints, is_punctuation: Bools) -> tuple[Ints, Ints]:
    """The span of each word's subtree, without punctuation at its edges."""
    left, right = np.arange(len(heads)), np.arange(len(heads)) + 1
    for word in range(len(heads)):
        node = word
        while heads[node] != node and not is_punctuation[word]:
            node = heads[node]
            left[node], right[node] = min(left[node], word), max(right[node], word + 1)
    return left, right
