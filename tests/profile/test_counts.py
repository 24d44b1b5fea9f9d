"""The profile's counts against plain loops."""

from collections import Counter, defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parapivot.core.matrices import unit
from parapivot.core.text import Text
from parapivot.profile.neighbours import count_neighbours, stream_of
from parapivot.profile.running_text import RunningText
from parapivot.profile.storage import COARSE, load, save
from parapivot.profile.usage import Usage, usage_of
from parapivot.profile.words import Words, collect_words

LEMMAS = {"cat": "cat", "cats": "cat", "Dog": "dog", "dog": "dog", "milk": "milk"}
SENTENCES = st.lists(st.lists(st.sampled_from([*LEMMAS, "the", "and", ","]), max_size=8), min_size=1, max_size=12)


def profiled(sentences, language="en"):
    text = RunningText(Text.from_lists(sentences), language)
    words = collect_words(text, dict.fromkeys(text.lowered.vocabulary.to_pylist(), 1))
    return words, count_neighbours(stream_of(text, words), words)


def spelled(words, pairs):
    texts = zip(*(words.texts.take(rows).to_pylist() for rows in pairs.words()), strict=True)
    return {own: count for own, count in zip(texts, pairs.counts, strict=True) if "EDGE" not in own}


@given(SENTENCES)
def test_pairs_of_words_are_counted_and_known_to_be_varied_as_by_a_plain_loop(sentences):
    words, neighbours = profiled(sentences * 2)
    padded = [["", *map(str.lower, own), ""] for own in sentences * 2]
    for counted, length in (neighbours.bigrams, 2), (neighbours.one_apart, 3):
        contexts = defaultdict(list)
        for own in padded:
            for at in range(1, len(own) - length):
                contexts[own[at], own[at + length - 1]].append((own[at - 1], own[at + length]))
        assert spelled(words, counted.pairs) == {run: len(seen) for run, seen in contexts.items()}
        varied = spelled(words, counted.pairs.where(counted.is_varied))
        assert varied.keys() == {run for run, seen in contexts.items() if len(set(seen)) > 1}


@given(SENTENCES)
def test_the_company_of_lemmas_is_that_of_a_plain_loop(sentences):
    words, neighbours = profiled(sentences)
    expected = defaultdict(Counter)
    for own in sentences:
        places = [at for at, word in enumerate(own) if word in LEMMAS]
        for number, first in enumerate(places):
            for second in places[number + 1 : number + 4]:
                if len(pair := frozenset([LEMMAS[own[first]], LEMMAS[own[second]]])) == 2:
                    expected["near"][pair] += 1
                    if second - first in (2, 3) and own[first + 1] in ("and", ","):
                        expected["joined" if own[first + 1] == "and" else "listed"][pair] += 1
    for way in "near", "joined", "listed":
        found = spelled(words, getattr(neighbours, way).pairs).items()
        assert {frozenset(word.removesuffix("s") for word in pair): count for pair, count in found} == expected[way]


def test_a_capital_counts_only_inside_a_sentence():
    words, _ = profiled([["Visit", "Paris"], ["Visit", "Paris"], ["We", "visit", "the", "UN"]])
    assert [words.spelling(word) for word in ("visit", "paris", "un")] == ["visit", "Paris", "UN"]
    rows = words.ids_of(["visit", "paris", "un", "we"])
    assert words.capitalised[rows].tolist() == pytest.approx([0, 1, 1, np.nan], nan_ok=True)
    assert words.in_capitals[rows].tolist() == [0, 0, 1, 0]


def test_a_language_without_a_list_takes_its_short_common_words_for_function_words():
    words, _ = profiled([["ni", "kitabu", "cha", "mwalimu"]] * 3 + [["paka"]], "sw")
    assert words.function_words == {"ni", "cha"}
    assert words.is_content[words.ids_of(["ni", "kitabu", "paka"])].tolist() == [False, True, True]


def test_only_the_common_words_are_in_the_first_file(tmp_path):
    words, _ = profiled([["the", "cat", "saw", "42"], ["the", "cat", "met", "Smith", "42"]])
    words.save(tmp_path / "common", tmp_path / "rare")
    assert list(Words.load(tmp_path / "common").ids)[3:] == ["cat", "the"]
    assert Words.load(tmp_path / "common", tmp_path / "rare").ids == words.ids


def test_saving_only_rounds(tmp_path):
    sentences = np.random.default_rng(1).choice(["walk", "walks", "walked", *"bcdefghjklmnopqrstuvwxyz"], (300, 9))
    usage = usage_of(*profiled(sentences.tolist()))
    save(usage, tmp_path, COARSE)
    loaded = load(Usage, tmp_path)
    for own, stored in zip(usage[:2], loaded[:2], strict=True):
        assert stored.keys.tolist() == own.keys.tolist() != []
        assert stored.counts == pytest.approx(own.counts, rel=0.19)
    assert unit(loaded.syntax) == pytest.approx(unit(usage.syntax), abs=0.06)
    assert loaded.meaning is None


@pytest.mark.parametrize("shards", [1, 3])
def test_a_large_corpus_is_sampled_evenly_however_it_is_sharded(tmp_path, shards):
    corpora = []
    for name, size in ("large", 90), ("small", 10):
        corpora.append([tmp_path / name / str(number) for number in range(shards)])
        for folder, lines in zip(corpora[-1], np.array_split(np.arange(size), shards), strict=True):
            Text.from_lists([[f"{name}{line}"] for line in lines]).save(folder / "target")
    lines = RunningText.sampled(corpora, "en", limit=60).cased.strings().to_pylist()
    assert lines == [f"large{line}" for line in range(0, 90, 3)] + [f"small{line}" for line in range(10)]
