"""Every word that `swap` knows, with its lemma, stem and ending."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from scipy import sparse

from parapivot.core.arrays import Bools, Floats, Ints, Keys, find, number
from parapivot.core.keys import phrase_keys
from parapivot.core.languages import base_language
from parapivot.core.morphology import english_forms, english_readings, in_dictionary, lemmas, stems
from parapivot.core.stop_words import stop_words
from parapivot.monolingual.contexts.unigrams import Unigrams
from parapivot.translation.pivot.table import CountTable, occurrences

#: Letters, with the hyphens and apostrophes that may join them.
WORD = r"^\pL[\pL\pM]*(['’-][\pL\pM]+)*$"
ENDINGS = 384
_TAIL_LETTERS = 4
_MIN_UNLINKED_COUNT = 3
_MOST_UNLINKED_WORDS = 150_000
_FUNCTION_WORDS_WITHOUT_A_LIST = 40
_TAGS = ["NN", "NNS", "VB", "VBD", "VBN", "VBG", "VBZ", "JJ", "JJR", "JJS", "RB", "RBR", "RBS"]


class Vocabulary(NamedTuple):
    """One row a word, sorted by key. The empty word stands for every unknown one."""

    keys: Keys
    words: pa.Array
    counts: Ints  # in the monolingual text
    occurrences: Ints  # in the bitexts
    lemma_ids: Ints
    stem_ids: Ints
    ending_ids: Ints  # below ENDINGS
    suffix_ids: Ints  # of what follows the stem
    tails: Keys  # the last letters, 16 bits each, with the very last lowest
    is_lemma: Bools
    is_content: Bools  # made of letters, and no function word
    in_dictionary: Bools
    tags: Ints  # a bit for each tag that an English word can have; 0 if unknown, and in other languages

    @classmethod
    def collect(cls, word_tables: list[CountTable], unigrams: Path, language: str) -> "Vocabulary":
        """The linked words, the commoner words of the monolingual text, and in English their inflections."""
        english = base_language(language) == "en"
        linked = {word for table in word_tables for word in pq.read_table(table.targets)["phrase"].to_pylist()}
        if english:
            bases = {reading.lemma for word in linked for reading in english_readings(word)}
            linked |= {form for base in bases for form in english_forms(base).values()}
        words = list(linked | {"", *_common_words(unigrams)})
        keys, rows = np.unique(phrase_keys(words), return_index=True)
        words = [words[row] for row in rows]
        bases_of_words, counts = lemmas(words, language), Unigrams.load(unigrams).counts_of(keys)
        texts = pa.array(words, pa.large_string())
        is_lemma = np.array([word == base for word, base in zip(words, bases_of_words, strict=True)])
        suffixes = [word[len(stem) :] for word, stem in zip(words, stems(words, language), strict=True)]
        return cls(
            keys=keys,
            words=texts,
            counts=counts,
            occurrences=occurrences(word_tables, keys),
            lemma_ids=number(phrase_keys(bases_of_words))[0],
            stem_ids=number(phrase_keys(stems(bases_of_words, language)))[0],
            ending_ids=_ending_ids(words, is_lemma),
            suffix_ids=number(phrase_keys(suffixes))[0],
            tails=np.array([_tail(word) for word in words], np.uint64),
            is_lemma=is_lemma,
            is_content=np.array(pc.match_substring_regex(texts, WORD)) & ~_is_function_word(texts, counts, language),
            in_dictionary=np.array(in_dictionary(words, language)),
            tags=np.array([_tag_bits(word) if english else 0 for word in words], np.int32),
        )

    def save(self, path: Path) -> None:
        pq.write_table(pa.table(self._asdict()), path)

    @classmethod
    def load(cls, path: Path) -> "Vocabulary":
        table = pq.ParquetFile(path).read()
        arrays = {name: np.array(table[name]) for name in cls._fields if name != "words"}
        return cls(words=table["words"].combine_chunks(), **arrays)

    @property
    def lemma_count(self) -> int:
        return int(self.lemma_ids.max()) + 1

    def rows(self, keys: Keys) -> Ints:
        rows = find(self.keys, keys)
        return np.where(rows >= 0, rows, find(self.keys, phrase_keys([""]))).astype(np.int32)

    def common_tails(self, firsts: Ints, seconds: Ints) -> Ints:
        """How many last letters two words share, up to four."""
        differences = self.tails[firsts] ^ self.tails[seconds]
        return np.sum([differences << np.uint64(16 * spare) == 0 for spare in range(_TAIL_LETTERS)], axis=0)

    def by_lemma(self, values: Floats) -> Floats:
        """The sum over each lemma's forms."""
        return np.bincount(self.lemma_ids, values, self.lemma_count)

    def forms(self) -> sparse.csr_array:
        """A row for each lemma, with a 1 for each of its forms."""
        size = len(self.keys)
        return sparse.csr_array((np.ones(size, np.int32), (self.lemma_ids, np.arange(size, dtype=np.int32))))

    def commonest_forms(self) -> Ints:
        """The row of each lemma's most frequent form."""
        order = np.lexsort((-self.counts, self.lemma_ids))
        return order[np.searchsorted(self.lemma_ids[order], np.arange(self.lemma_count))]


def _common_words(unigrams: Path) -> list[str]:
    table = pq.read_table(unigrams / "unigrams.parquet", filters=[("count", ">=", _MIN_UNLINKED_COUNT)])
    table = table.filter(pc.match_substring_regex(table["word"], WORD))
    return table.sort_by([("count", "descending")])["word"][:_MOST_UNLINKED_WORDS].to_pylist()


def _ending_ids(words: list[str], is_lemma: Bools) -> Ints:
    """An ending is whether a word is a lemma, and its last three letters; or two, or none, where those are rare."""
    ids, next_id = is_lemma.astype(np.int32), 2
    for letters, room in (3, ENDINGS // 3), (2, ENDINGS):
        rows = np.flatnonzero(ids < 2)
        endings = [(words[row][-letters:], is_lemma[row]) for row in rows]
        common = [ending for ending, count in Counter(endings).most_common(room - next_id) if count >= 3 * letters]
        numbers = {ending: place for place, ending in enumerate(common, next_id)}
        ids[rows] = [numbers.get(ending, ending[1]) for ending in endings]
        next_id += len(common)
    return ids


def _tail(word: str) -> int:
    return sum((ord(letter) & 0xFFFF) << 16 * place for place, letter in enumerate(word[: -_TAIL_LETTERS - 1 : -1]))


def _is_function_word(words: pa.Array, counts: Ints, language: str) -> Bools:
    if listed := stop_words(language):
        return np.array(pc.is_in(words, pa.array(sorted(listed), pa.large_string())))
    short = np.array(pc.utf8_length(words)) <= 4
    return short & (counts > np.sort(counts)[::-1][:_FUNCTION_WORDS_WITHOUT_A_LIST][-1])


def _tag_bits(word: str) -> int:
    return sum({1 << _TAGS.index(reading.tag) for reading in english_readings(word)})
