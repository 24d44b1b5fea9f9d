"""Tokenised sentences as integer arrays: the form in which every stage sees a corpus."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from parapivot.core.arrays import Ints, Keys, offsets_of, ranges
from parapivot.core.keys import phrase_keys, span_keys
from parapivot.core.languages import FIXED_LANGUAGES, lower_case_all


@dataclass(frozen=True)
class Text:
    vocabulary: pa.Array
    tokens: Ints  # indices into the vocabulary, all sentences end to end
    offsets: Ints
    language: str = "en"  # decides the casing

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def lengths(self) -> Ints:
        return np.diff(self.offsets)

    @property
    def word_keys(self) -> Keys:
        return phrase_keys(self.vocabulary)

    @property
    def word_counts(self) -> Ints:
        return np.bincount(self.tokens, minlength=len(self.vocabulary))

    @classmethod
    def from_lists(cls, sentences: pa.Array | Sequence[Sequence[str]]) -> "Text":
        lists = pa.array(sentences, pa.large_list(pa.large_string()))
        words = lists.flatten().dictionary_encode()
        lengths = pc.list_value_length(lists).to_numpy()
        return cls(words.dictionary, np.array(words.indices), offsets_of(lengths))

    @classmethod
    def concatenate(cls, texts: Sequence["Text"]) -> "Text":
        if not texts:
            return cls.from_lists([])
        words = pa.concat_arrays([text.vocabulary for text in texts]).dictionary_encode()
        starts = offsets_of(np.array([len(text.vocabulary) for text in texts]))
        ids = words.indices.to_numpy()
        tokens = [ids[start:][text.tokens] for start, text in zip(starts, texts, strict=False)]
        lengths = np.concatenate([text.lengths for text in texts])
        return cls(words.dictionary, np.concatenate(tokens), offsets_of(lengths), texts[0].language)

    def select(self, rows: Ints) -> "Text":
        lengths = self.offsets[rows + 1] - self.offsets[rows]
        return replace(self, tokens=self.tokens[ranges(self.offsets[rows], lengths)], offsets=offsets_of(lengths))

    def emptied(self, unwanted: np.ndarray) -> "Text":
        """Without the tokens of some sentences. Every sentence keeps its row."""
        tokens = self.tokens[np.repeat(~unwanted, self.lengths)]
        return replace(self, tokens=tokens, offsets=offsets_of(np.where(unwanted, 0, self.lengths)))

    def lowercased(self) -> "Text":
        lowered = lower_case_all(self.vocabulary.to_pylist(), self.language)
        words = pa.array(lowered, pa.large_string()).dictionary_encode()
        return replace(self, vocabulary=words.dictionary, tokens=words.indices.to_numpy()[self.tokens])

    def canonical(self) -> "Text":
        """With a sorted vocabulary of just the words in use: equal texts then have equal arrays."""
        used = np.flatnonzero(self.word_counts)
        order = used[pc.sort_indices(self.vocabulary.take(used)).to_numpy()]
        ids = np.zeros(len(self.vocabulary), np.int32)
        ids[order] = np.arange(len(order))
        return replace(self, vocabulary=self.vocabulary.take(order), tokens=ids[self.tokens])

    def lists(self) -> pa.Array:
        return pa.LargeListArray.from_arrays(self.offsets, self.vocabulary.take(self.tokens))

    def strings(self) -> pa.Array:
        """Each sentence with one space between its tokens."""
        return pc.binary_join(self.lists(), pa.scalar(" ", pa.large_string()))

    def sentence_hashes(self) -> Keys:
        """Equal for sentences that differ only in case, spacing or the style of their apostrophes."""
        joined = pc.binary_join(self.lowercased().lists(), pa.scalar("", pa.large_string()))
        return phrase_keys(pc.replace_substring(joined, "’", "'"))

    def ngrams(self, max_length: int) -> tuple[Ints, Ints]:
        """The start and length of every span of up to `max_length` tokens within a sentence."""
        room = np.repeat(self.offsets[1:], self.lengths) - np.arange(len(self.tokens))
        starts, extra = np.nonzero(room[:, None] > np.arange(max_length))
        return starts.astype(np.int32), extra.astype(np.int8) + 1

    def keys(self, starts: Ints, lengths: Ints) -> Keys:
        return span_keys(self.word_keys, self.tokens, starts.astype(np.int32), lengths.astype(np.int8))

    def phrases(self, starts: Ints, lengths: Ints) -> pa.Array:
        return Text(self.vocabulary, self.tokens[ranges(starts, lengths)], offsets_of(lengths)).strings()

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True)
        sentences = pa.LargeListArray.from_arrays(self.offsets, self.tokens)
        pq.write_table(pa.table({"word_ids": sentences}), folder / "sentences.parquet", use_dictionary=False)
        metadata = None if self.language in FIXED_LANGUAGES else {"language": self.language}
        pq.write_table(pa.table({"word": self.vocabulary}, metadata=metadata), folder / "vocabulary.parquet")

    @classmethod
    def load(cls, folder: Path) -> "Text":
        sentences = pq.ParquetFile(folder / "sentences.parquet").read()["word_ids"].combine_chunks()
        words = pq.ParquetFile(folder / "vocabulary.parquet").read()
        language = (words.schema.metadata or {}).get(b"language", b"en").decode()
        lengths = pc.list_value_length(sentences).to_numpy()
        return cls(words["word"].combine_chunks(), np.array(sentences.flatten()), offsets_of(lengths), language)


def phrase_list(phrases: pa.Array) -> pa.Table:
    """Normalised phrases with their keys and lengths, as the step that counts contexts reads them."""
    lengths = pc.add(pc.count_substring(phrases, " "), 1).cast(pa.int32())
    return pa.table({"key": phrase_keys(phrases), "phrase": phrases, "length": lengths})
