"""The profile's vocabulary. Every other table knows a word by its row here, and a lemma by its commonest form's."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from parapivot.core.arrays import Bools, Floats, Ints
from parapivot.core.columns import numpy_numbers
from parapivot.core.matrices import grouping
from parapivot.language.facts import function_words, language_facts
from parapivot.language.inflection import forms, readings, tag_bits
from parapivot.language.morphology import in_dictionary, lemmas, stems
from parapivot.profile.running_text import RunningText
from parapivot.profile.storage import read_table, write_table

#: Letters, with the hyphens and apostrophes that may join them.
WORD = r"^\pL[\pL\pM]*(['’-][\pL\pM]+)*$"
TWO_CAPITALS = r"\p{Lu}.*\p{Lu}"
#: The first rows. Words are in lower case, so none is spelled like these.
UNKNOWN, EDGE, NUMBER = 0, 1, 2
RESERVED = ["UNKNOWN", "EDGE", "NUMBER"]

_FILE = "words.parquet"
_MOST_COMMON_WORDS = 40_000
_NAME_DISCOUNT = 8  # names are seldom substitutes, so they give way to rarer words
_MIN_UNTRANSLATED_COUNT = 3  # of a word that the bitexts lack
_FUNCTION_WORDS_WITHOUT_A_LIST, _LONGEST_FUNCTION_WORD = 40, 4


@dataclass(frozen=True)
class Words:
    """The commonest come first. The first `common` were seen twice and are no numbers, and only they are passed on."""

    language: str
    common: int
    texts: pa.Array
    spellings: pa.Array  # with the capitals that each usually has inside a sentence
    counts: Ints  # in the running text
    occurrences: Ints  # in the whole bitexts
    capitalised: Floats  # the share of its uses inside a sentence that have a capital; NaN if it has none there
    in_capitals: Ints  # how many of its uses have two capitals or more
    lemmas: Ints
    stems: Ints  # the first word whose lemma has the same stem
    is_lemma: Bools
    is_content: Bools  # made of letters, and no function word
    in_dictionary: Bools
    tags: Ints  # `inflection.tag_bits`

    def __len__(self) -> int:
        return len(self.texts)

    def rows(self, texts: pa.Array) -> Ints:
        return np.array(pc.index_in(texts.cast(self.texts.type), self.texts).fill_null(UNKNOWN))

    def counts_of(self, texts: pa.Array | list[str]) -> Ints:
        rows = self.rows(pa.array(texts, pa.large_string()))
        return np.where(rows == UNKNOWN, 0, self.counts[rows])

    @cached_property
    def ids(self) -> dict[str, int]:
        """For looking up a few words at a time."""
        return {word: row for row, word in enumerate(self.texts.to_pylist())}

    def ids_of(self, texts: Iterable[str]) -> list[int]:
        ids = self.ids
        return [ids.get(word, NUMBER if word[:1].isdigit() else UNKNOWN) for word in texts]

    def spelling(self, word: str) -> str:
        return self.spellings[self.ids[word]].as_py() if word in self.ids else word

    def information(self, word: str) -> float:
        """In bits. An unknown word counts as the rarest."""
        return float(np.log2((self.total + 2) / max(self.counts[self.ids.get(word, -1)], 1)))

    @cached_property
    def total(self) -> int:
        return max(int(self.counts.sum() - self.counts[EDGE]), 1)

    @cached_property
    def function_words(self) -> frozenset[str]:
        """The language's own list; or else the short ones among the commonest words."""
        commonest = self.texts[len(RESERVED) : self.common][:_FUNCTION_WORDS_WITHOUT_A_LIST].to_pylist()
        return function_words(self.language) or frozenset(w for w in commonest if len(w) <= _LONGEST_FUNCTION_WORD)

    @cached_property
    def name_shares(self) -> Floats:
        """How often a capital marks each word as a name. In German none does."""
        return np.nan_to_num(self.capitalised) * (not language_facts(self.language).capitalises_nouns)

    def by_lemma(self, values: Floats) -> Floats:
        """The sum over each lemma's forms."""
        return np.bincount(self.lemmas, values, len(self))

    @cached_property
    def forms(self) -> sparse.csr_array:
        """A row for each lemma, with a 1 for each of its forms."""
        return grouping(self.lemmas, len(self))

    def save(self, common: Path, rare: Path | None = None, smallest: bool = False) -> None:
        table = pa.table({name: getattr(self, name) for name in _COLUMNS}, metadata={"language": self.language})
        write_table(common / _FILE, table[: self.common], smallest)
        if rare:
            write_table(rare / _FILE, table[self.common :])

    @classmethod
    def load(cls, common: Path, *rare: Path) -> "Words":
        parts = [read_table(folder / _FILE) for folder in (common, *rare)]
        table = pa.concat_tables(parts)
        columns = {name: _array(table[name]) for name in _COLUMNS}
        return cls(table.schema.metadata[b"language"].decode(), len(parts[0]), **columns)


_COLUMNS = [field.name for field in fields(Words)[2:]]


def _array(column: pa.ChunkedArray) -> Any:
    if column.type == pa.bool_():
        return numpy_numbers(column.cast(pa.uint8())).view(bool)
    return column.combine_chunks() if column.type == pa.large_string() else numpy_numbers(column)


def collect_words(text: RunningText, occurrences: Mapping[str, int]) -> Words:
    """The bitexts' words with their inflections, and the commoner words of the rest of the text."""
    language, written = text.language, _written(text)
    bases = {lemma for word in occurrences for lemma, _ in readings(word, language)}
    wanted = {*occurrences, *(form for base in bases for form in forms(base, language).values())}
    wanted.update(written["word"].filter(pc.greater_equal(written["count"], _MIN_UNTRANSLATED_COUNT)).to_pylist())
    table = pa.table({"word": pa.array(sorted(wanted), pa.large_string())}).join(written, "word").sort_by("word")

    counts, is_name = table["count"].fill_null(0).to_numpy(), table["capitalised"].to_numpy() > 0.5
    is_rare = (counts < 2) | np.array(pc.match_substring_regex(table["word"], r"^\pN"))
    table = table.take(np.lexsort((-counts / np.where(is_name, _NAME_DISCOUNT, 1), is_rare)))
    table = pa.concat_tables([pa.table({"word": RESERVED}), table], promote_options="permissive").combine_chunks()

    texts = table["word"].to_pylist()
    own_lemmas = RESERVED + lemmas(texts[len(RESERVED) :], language)
    words = Words(
        language=language,
        common=len(RESERVED) + min(int(np.sum(~is_rare)), _MOST_COMMON_WORDS),
        texts=table["word"].chunk(0),
        spellings=pc.coalesce(table["spelling"], table["word"]).chunk(0),
        counts=table["count"].fill_null(0).to_numpy().copy(),
        occurrences=np.array([occurrences.get(word, 0) for word in texts]),
        capitalised=np.array(table["capitalised"], np.float32).round(2),
        in_capitals=np.array(table["in_capitals"].fill_null(0)),
        lemmas=_first_rows(own_lemmas),
        stems=_first_rows(stems(own_lemmas, language)),
        is_lemma=np.array(list(map(str.__eq__, texts, own_lemmas))),
        is_content=np.array(pc.match_substring_regex(table["word"], WORD)),
        in_dictionary=np.array(in_dictionary(texts, language)),
        tags=np.array([tag_bits(word, language) for word in texts], np.int32),
    )
    rows = counted_rows(words, text.lowered.vocabulary)
    words.counts[: len(RESERVED)] = np.bincount(rows, text.lowered.word_counts, len(words))[: len(RESERVED)]
    words.counts[EDGE] = 2 * len(text.cased)
    is_function = np.array([word in words.function_words or word in RESERVED for word in texts])
    return replace(words, is_content=words.is_content & ~is_function)


def are_words(phrases: pa.Array | pa.ChunkedArray) -> Bools:
    """Which phrases have nothing but words: no number, punctuation or clitic."""
    word = WORD.strip("^$")
    return np.array(pc.match_substring_regex(phrases, f"^{word}( {word})*$"), bool)


def counted_rows(words: Words, texts: pa.Array) -> Ints:
    """In the counts of neighbours, all numbers are one word."""
    return np.where(pc.match_substring_regex(texts, r"^\pN"), NUMBER, words.rows(texts)).astype(np.int32)


def _written(text: RunningText) -> pa.Table:
    """How the text writes each word. The first word of a sentence says nothing about its capital."""
    cased, lowered = text.cased, replace(text.cased, tokens=np.arange(len(text.cased.vocabulary))).lowercased()
    counts, words = cased.word_counts, lowered.tokens
    inside = counts - np.bincount(cased.tokens[cased.offsets[:-1][cased.lengths > 0]], minlength=len(counts))
    has_capital = np.array(pc.not_equal(cased.vocabulary, lowered.vocabulary.take(words)), bool)

    def total(values: Ints) -> Ints:
        return np.bincount(words, values, len(lowered.vocabulary)).astype(np.int64)

    order = np.lexsort((pc.rank(cased.vocabulary).to_numpy(), inside, words))
    usual = order[np.searchsorted(words[order], np.arange(len(lowered.vocabulary)), "right") - 1]
    seen_inside = total(inside)
    columns = {
        "word": lowered.vocabulary,
        "spelling": cased.vocabulary.take(pa.array(usual, mask=seen_inside == 0)),
        "count": total(counts),
        "capitalised": pa.array(total(inside * has_capital) / seen_inside.clip(min=1), mask=seen_inside == 0),
        "in_capitals": total(counts * text.matching(TWO_CAPITALS)),
    }
    return pa.table(columns)


def _first_rows(texts: list[str]) -> Ints:
    firsts: dict[str, int] = {}
    return np.array([firsts.setdefault(text, row) for row, text in enumerate(texts)], np.int32)
