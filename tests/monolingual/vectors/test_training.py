import os
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parapivot.core.config import Vectors
from parapivot.core.text import Text
from parapivot.monolingual.vectors.examples import NEGATIVES, SENTENCE_END, Sampling, draw_examples
from parapivot.monolingual.vectors.steps import descend
from parapivot.monolingual.vectors.training import train_vectors

SETTINGS = Vectors(file=None, dimensions=20, window=3, epochs=3, min_count=3)
TOPICS, WORDS_A_TOPIC = 20, 30


@pytest.fixture(scope="module")
def sentences():
    """Each keeps to the words of one topic."""
    random = np.random.default_rng(0)
    return [[f"{n % TOPICS}-{word}" for word in random.integers(WORDS_A_TOPIC, size=12)] for n in range(3000)]


def trained(folder, *shards, seed=1, threads=1):
    for number, shard in enumerate(shards):
        Text.from_lists(shard).save(folder / str(number) / "target")
    train_vectors([folder / str(number) for number in range(len(shards))], SETTINGS, seed, folder, threads)
    return folder / "vectors.parquet"


def test_a_words_nearest_neighbours_share_its_topic(tmp_path, sentences):
    table = pd.read_parquet(trained(tmp_path, sentences))
    vectors, topics = np.stack(table["vector"]), np.array([word.split("-")[0] for word in table["word"]])
    nearest = np.argsort(-vectors @ vectors.T)[:, 1:6]
    assert len(table) == TOPICS * WORDS_A_TOPIC
    assert (topics[nearest] == topics[:, None]).mean() > 0.95


def test_the_bytes_depend_on_the_seed_but_not_on_threads_shards_or_processor(tmp_path, sentences):
    few = sentences[:600]
    expected = trained(tmp_path / "plain", few).read_bytes()
    assert trained(tmp_path / "split", few[:77], [[], *few[77:]], threads=3).read_bytes() == expected
    assert trained(tmp_path / "seed", few, seed=2).read_bytes() != expected

    script = f"""
from pathlib import Path
from parapivot.monolingual.vectors.training import Vectors, train_vectors
train_vectors([Path("plain/0")], {SETTINGS!r}, 1, Path("."), 2)
"""
    simd = np.show_config(mode="dicts")["SIMD Extensions"].get("found", [])
    oldest = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NPY_DISABLE_CPU_FEATURES": " ".join(simd)}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=os.environ | oldest, check=True)
    assert (tmp_path / "vectors.parquet").read_bytes() == expected


@pytest.mark.parametrize(
    ("text", "words"), [([], []), ([["a"] * 3, ["b"]], []), ([["A", "a", "b"], ["a", "b", "b", "c"]], ["a", "b"])]
)
def test_only_frequent_words_get_vectors(tmp_path, text, words):
    assert sorted(pd.read_parquet(trained(tmp_path, text))["word"]) == words


@given(st.lists(st.integers(SENTENCE_END, 4), max_size=40), st.integers(1, 4))
def test_a_window_stays_within_its_sentence(stream, window):
    sampling = Sampling(np.array([0.0, 1, 1, 1, 1]), np.array([2], np.int32), window)
    rows, starts, ends = draw_examples(np.array(stream, np.int32), sampling, np.random.default_rng(0))
    kept = [(word, stream[:place].count(SENTENCE_END)) for place, word in enumerate(stream) if word > 0]
    assert rows[: 2 * len(kept)].tolist() == [word for word, _ in kept] + [5 + word for word, _ in kept]
    assert set(rows[2 * len(kept) :]) == {5 + 2}
    for place, (_, sentence) in enumerate(kept):
        same = [other for other in range(len(kept)) if kept[other][1] == sentence]
        windows = [[other for other in same if abs(other - place) <= reach] for reach in range(1, window + 1)]
        assert list(range(starts[place], ends[place])) in windows


def test_noise_follows_the_counts_to_the_power_of_three_quarters():
    assert np.bincount(Sampling.from_counts(np.array([81, 16, 16, 81]), 5).noise) == pytest.approx(
        128 * np.array([27, 8, 8, 27]) / 70, abs=1
    )


@given(st.integers(0, 1000))
def test_steps_follow_the_gradient_of_equation_4(seed):
    random, rate = np.random.default_rng(seed), 0.05
    weights = random.normal(0, 0.4, (20, 32)).astype(np.float32)
    inputs, pool = random.integers(10, size=7), 10 + random.permutation(10)[:NEGATIVES]
    sentences = [span for span in pairwise([0, 3, 4, 7]) for _ in range(*span)]
    before, expected = weights.copy(), weights.astype(float)
    for word, span in enumerate(sentences):
        if context := [inputs[other] for other in range(*span) if other != word]:
            outputs = [10 + inputs[word], *pool[pool != 10 + inputs[word]]]
            hidden = expected[context].mean(axis=0)
            gradients = rate * ((np.arange(len(outputs)) == 0) - 1 / (1 + np.exp(-expected[outputs] @ hidden)))
            np.add.at(expected, context, gradients @ expected[outputs])
            np.add.at(expected, outputs, np.outer(gradients, hidden))

    rows, (starts, ends) = np.concatenate([inputs, 10 + inputs, pool]), np.transpose(sentences)
    examples = (part.astype(np.int32) for part in (rows, starts, ends))
    descend(weights.ravel(), *examples, rate, np.empty(32, np.float32), np.empty(1 + NEGATIVES, np.float32))
    assert np.linalg.norm(weights - expected) < 0.01 * np.linalg.norm(expected - before)  # the sigmoid is a table
