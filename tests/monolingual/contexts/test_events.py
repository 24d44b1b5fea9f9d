import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import random_sentences, write_lines
from hypothesis import given, settings
from hypothesis import strategies as st

from parapivot.core.errors import ParapivotError
from parapivot.core.keys import phrase_keys
from parapivot.core.text import Text
from parapivot.corpus.monolingual_files import read_tables
from parapivot.monolingual.contexts.events import add_batches, count_events
from parapivot.monolingual.contexts.matrix import ContextMatrix, Cosines
from parapivot.monolingual.contexts.unigrams import Unigrams, count_unigrams

PHRASES = sorted(["w1", "w2", "w1 w1", "w2 w1", "w1 w2 w1", "absent"], key=lambda phrase: phrase_keys([phrase])[0])


def counted(sentences, width, line_counts=None, held_out=()):
    """Events as {(phrase, offset, word): count}, with offset 0 for the phrase's own occurrences."""
    with tempfile.TemporaryDirectory() as name:
        text, folder = Text.from_lists(sentences), Path(name)
        text.save(folder / "target")
        pq.write_table(pa.table({"hash": text.sentence_hashes()}), folder / "sentences.parquet")
        if line_counts:
            pq.write_table(pa.table({"count": line_counts}), folder / "counts.parquet")
        count_unigrams([folder], folder)
        hashes = [f"{key:016x}" for key in text.sentence_hashes()[list(held_out)]]
        events, own_words = count_events(folder, phrase_keys(PHRASES), 3, width, hashes)
        events = events.renumbered(own_words, Unigrams.load(folder).keys)
        words = pq.read_table(folder / "unigrams.parquet")["word"].to_pylist()
    found = Counter({(phrase, 0, ""): count for phrase, count in zip(PHRASES, events.occurrences, strict=True)})
    for event, count in zip(events.events.tolist(), events.counts, strict=True):
        slot, word = divmod(event & 0xFFFFFFFF, len(words))
        found[PHRASES[event >> 32], (slot // 2 + 1) * (1 if slot % 2 else -1), words[word]] = count
    return +found


def by_definition(sentences, width):
    events = Counter()
    for words in (["<s>", *sentence, "</s>"] for sentence in sentences):
        for start, end in ((s, e) for s in range(len(words)) for e in range(s + 1, len(words))):
            if (phrase := " ".join(words[start:end])) in PHRASES:
                events[phrase, 0, ""] += 1
                events.update((phrase, -d, words[start - d]) for d in range(1, width + 1) if start >= d)
                events.update((phrase, d, words[end + d - 1]) for d in range(1, width + 1) if end + d <= len(words))
    return events


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.integers(1, 2))
def test_running_text_and_its_ngram_counts_give_the_same_contexts(seed, width):
    sentences = random_sentences(seed, 20, words=4)
    padded = [["<s>", *sentence, "</s>"] for sentence in sentences]
    ngrams = Counter(tuple(s[i : i + n]) for s in padded for n in range(1, 6) for i in range(len(s) - n + 1))
    assert counted(sentences, width) == by_definition(sentences, width)
    assert counted(list(map(list, ngrams)), width, list(ngrams.values())) == by_definition(sentences, width)


@given(st.lists(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 2**40)), min_size=1)))
def test_batches_add_up(batches):
    expected = sum((Counter({event: count}) for batch in batches for event, count in batch), Counter())
    found = add_batches(np.array(batch).T for batch in batches)
    assert list(zip(*found, strict=True)) == sorted(expected.items())


@settings(max_examples=15)
@given(st.lists(st.integers(1, 30), min_size=1, max_size=6))
def test_unigrams_add_up_over_shards_of_any_sizes(sizes):
    shards = [random_sentences(seed, size, words=size + 1) for seed, size in enumerate(sizes)]
    with tempfile.TemporaryDirectory() as name:
        folders = [Path(name, str(number)) for number in range(len(shards))]
        for sentences, folder in zip(shards, folders, strict=True):
            folder.mkdir()
            Text.from_lists(sentences).save(folder / "target")
        count_unigrams(folders, Path(name))
        found = pq.read_table(Path(name, "unigrams.parquet")).to_pydict()
    expected = Counter(word for shard in shards for words in shard if words for word in ["<s>", *words, "</s>"])
    assert +Counter(dict(zip(found["word"], found["count"], strict=True))) == expected
    assert found["key"] == sorted(set(found["key"]))


def test_held_out_sentences_are_not_counted_wherever_they_recur():
    sentences = [["w1", "w2"], ["w2", "w3"], ["W1", "w2"]]
    assert counted(sentences, 1, held_out=[0]) == by_definition([["w2", "w3"]], 1)


@given(st.integers(0, 10**6))
def test_cosines_and_ppmi_against_dense_arithmetic(seed):
    random = np.random.default_rng(seed)
    dense, word_counts = random.integers(1, 9, (6, 40)) * (random.random((6, 40)) < 0.4), random.integers(1, 50, 20)
    dense[5] = 0
    rows, columns = (ids.astype(np.int32) for ids in np.nonzero(dense))
    matrix = ContextMatrix.of(rows, columns, dense[rows, columns], 6, 20)
    with np.errstate(all="ignore"):
        by_slot = dense.reshape(6, 2, 20) / dense.reshape(6, 2, 20).sum(axis=2, keepdims=True)
        ppmi = np.nan_to_num(np.log(by_slot / (word_counts / word_counts.sum()))).clip(min=0).reshape(6, 40)
        for sparse, vectors in (matrix, dense), (matrix.ppmi(Unigrams(None, word_counts)), ppmi):
            found = Cosines(sparse).between(*np.divmod(np.arange(36, dtype=np.int32), 6))
            for column, part in enumerate((vectors, vectors[:, :20], vectors[:, 20:])):
                units = part / np.linalg.norm(part, axis=1, keepdims=True)
                np.testing.assert_allclose(found[:, column], (units @ units.T).ravel(), atol=1e-5)


@pytest.mark.parametrize(
    ("form", "lines", "rows"),
    [
        ("web1t", ['" NA\t4957099492', ""], [('" NA', 4957099492)]),
        ("books", ["_START_ cats\t1978\t335\t91", "cats_NOUN\t1978\t5\t1"], [("<s> cats", 335)]),
        ("books", ["big cats\t1983,905,353\t1984,95,4"], [("big cats", 1000)]),
    ],
)
def test_ngram_files(tmp_path, form, lines, rows):
    (table,) = read_tables(write_lines(tmp_path / "grams", lines), form, "utf-8")
    assert list(zip(*table.to_pydict().values(), strict=True)) == rows


def test_a_line_without_a_count_is_named(tmp_path):
    with pytest.raises(ParapivotError, match="line 2: is not in the web1t format"):
        list(read_tables(write_lines(tmp_path / "grams", ["a b\t3", "a b 3"]), "web1t", "utf-8"))


def test_real_ngram_files(shared):
    for name, form, first in [
        ("web1t/2gms/2gms-0001", "web1t", {"line": "frist website", "count": 48}),
        ("google-books-v2.transcribed.tsv", "books", {"line": "circumvallate", "count": 335}),
        ("google-books-v3.transcribed.tsv", "books", {"line": "Alcohol", "count": 905 + 1285 + 1088}),
    ]:
        assert next(read_tables(shared / "formats" / name, form, "utf-8")).to_pylist()[0] == first
