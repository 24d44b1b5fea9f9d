"""The running text, with its capitals: the bitexts' target side, and the monolingual text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from parapivot.core.arrays import Bools, Ints, distinct, find, offsets_of, ranges
from parapivot.core.keys import phrase_keys
from parapivot.core.text import Text
from parapivot.monolingual.contexts.unigrams import ngram_counts

_MOST_TOKENS = 64_000_000  # which take about 4 GB to count
_EXAMPLE_TOKENS = 14  # the length of sentence that reads best in a cell
_TOKENS_AROUND = 15


class Uses(NamedTuple):
    """For each of some phrases."""

    counts: Ints
    starts: Ints  # of one occurrence, in a sentence of a handy length; -1 if there is none


class RunningText:
    def __init__(self, cased: Text, language: str) -> None:
        self.cased, self.lowered, self.language = cased, cased.lowercased(), language

    @classmethod
    def sampled(cls, corpora: Sequence[Sequence[Path]], language: str, limit: int = _MOST_TOKENS) -> "RunningText":
        """Lines spread evenly over each corpus's shards. None gets over half the room, or it would prevail."""
        corpora = [[shard for shard in shards if ngram_counts(shard) is None] for shards in corpora]
        sizes = np.array([max(sum(map(_tokens_in, shards)), 1) for shards in corpora])
        taken, parts = np.minimum(sizes, limit // 2), []
        for shards, share in zip(corpora, taken / sizes * min(1, limit / max(taken.sum(), 1)), strict=True):
            start = 0
            for text in texts_in(shards):
                due = np.ceil(np.arange(start, start + len(text) + 1) * share)
                parts.append(text.select(np.flatnonzero(np.diff(due))))
                start += len(text)
        return cls(Text.concatenate(parts).canonical(), language)

    def matching(self, pattern: str) -> Bools:
        """For each word of the cased vocabulary."""
        return np.array(pc.match_substring_regex(self.cased.vocabulary, pattern), bool)

    def sentence_numbers(self, positions: Ints) -> Ints:
        return np.searchsorted(self.cased.offsets, positions, "right") - 1

    def around(self, positions: Ints, before: int, after: int, text: Text) -> Text:
        """So many tokens before each position, and from it on, as far as its sentence has them."""
        sentences = self.sentence_numbers(positions)
        starts = np.maximum(positions - before, text.offsets[sentences])
        lengths = np.minimum(positions + after, text.offsets[sentences + 1]) - starts
        return replace(text, tokens=text.tokens[ranges(starts, lengths)], offsets=offsets_of(lengths))

    def uses(self, phrases: Sequence[str]) -> Uses:
        text, keys = self.lowered, phrase_keys(list(phrases))
        wanted = distinct(keys)
        counts, examples = np.zeros(len(wanted), np.int64), np.full(len(wanted), -1)
        tokens = [phrase.split(" ") for phrase in phrases]
        for length in set(map(len, tokens)):
            first_words = pa.array({words[0] for words in tokens if len(words) == length}, text.vocabulary.type)
            starts = np.flatnonzero(np.array(pc.is_in(text.vocabulary, first_words), bool)[text.tokens])
            starts = starts[starts + length <= text.offsets[self.sentence_numbers(starts) + 1]]
            rows = find(wanted, text.keys(starts, np.full(len(starts), length)))
            starts, rows = starts[rows >= 0], rows[rows >= 0]
            counts += np.bincount(rows, minlength=len(wanted))
            order = np.argsort(np.abs(text.lengths[self.sentence_numbers(starts)] - _EXAMPLE_TOKENS), kind="stable")
            found, best = np.unique(rows[order], return_index=True)
            examples[found] = starts[order[best]]
        rows = find(wanted, keys)
        return Uses(counts[rows], examples[rows])

    def examples(self, starts: Ints) -> pa.Array:
        """The words around each position, spaced as they are written. Null for -1."""
        texts = self.around(starts[starts >= 0], _TOKENS_AROUND, _TOKENS_AROUND + 4, self.cased).strings()
        texts = pc.replace_substring_regex(texts, r" ([,.;:?!%)\]]|n't\b|'\pL\pL?\b)", r"\1")
        texts = pc.replace_substring_regex(texts, r"([(\[]|\pL') ", r"\1")
        texts = pc.replace_substring(texts, "\ufffc", "…")  # a placeholder or tag
        return texts.take(pa.array(np.cumsum(starts >= 0) - 1, mask=starts < 0))


def _tokens_in(shard: Path) -> int:
    """Without reading them. An empty line counts as one."""
    with (shard / "target" / "sentences.parquet").open("rb") as file:
        groups = pq.read_metadata(file)
        return sum(groups.row_group(number).column(0).num_values for number in range(groups.num_row_groups))


def texts_in(shards: Sequence[Path]) -> Iterator[Text]:
    """Counts of n-grams are no running text."""
    return (Text.load(shard / "target") for shard in shards if ngram_counts(shard) is None)
