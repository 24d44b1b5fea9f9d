from collections import Counter

import numpy as np
import pytest
from helpers import random_sentences
from hypothesis import given
from hypothesis import strategies as st

from parapivot.core.errors import ParapivotError
from parapivot.core.lines import read_lines
from parapivot.core.settings import load_config
from parapivot.core.text import Text
from parapivot.corpus.tokenise.corpus import tokenise
from parapivot.translation.align.cooccurrence import first_iteration
from parapivot.translation.align.links import Links
from parapivot.translation.align.model import Aligner, train
from parapivot.translation.align.pair_table import FLOOR, find_slot, make_pair_table

SETTINGS = load_config().align


@given(st.integers(0, 10**6))
def test_the_first_iteration_counts_every_cell(seed):
    targets, pivots = random_sentences(seed, 9), random_sentences(seed + 1, 9)
    target, pivot = Text.from_lists(targets), Text.from_lists(pivots)
    counts = Counter()
    for es, fs in zip(targets, pivots, strict=True):
        for pair in [(e, f) for e in es for f in fs]:
            counts[pair] += 1 / (len(es) * len(fs))
    pairs, forward, backward = first_iteration(target, pivot, 0.0, 1)
    assert len(pairs) == len(counts)
    for pair, f_given_e, e_given_f in zip(pairs.tolist(), forward, backward, strict=True):
        e, f = target.vocabulary[pair >> 32].as_py(), pivot.vocabulary[pair & 0xFFFFFFFF].as_py()
        assert f_given_e == pytest.approx(counts[e, f] / sum(n for key, n in counts.items() if key[0] == e), 1e-5)
        assert e_given_f == pytest.approx(counts[e, f] / sum(n for key, n in counts.items() if key[1] == f), 1e-5)


@given(st.sets(st.integers(0, 2000), max_size=300))
def test_the_pair_table_is_a_dictionary(keys):
    pairs = np.array(sorted(keys), np.int64)
    table, _ = make_pair_table(pairs, (pairs + 1).astype(np.float32), (pairs + 2).astype(np.float32))
    found = [table.probabilities[4 * find_slot(table.pairs, table.buckets, key) + 2] for key in range(0, 2001, 7)]
    assert found == pytest.approx([key + 1 if key in keys else FLOOR for key in range(0, 2001, 7)])


def test_a_cipher_is_aligned_and_a_saved_model_does_the_same(tmp_path):
    random = np.random.default_rng(0)
    sentences = [random.permutation(60)[: random.integers(3, 12)] for _ in range(500)]
    target = Text.from_lists([[f"e{n}" for n in words] for words in sentences])
    pivot = Text.from_lists([[f"f{n}" for n in [words[1], words[0], *words[2:]]] for words in sentences])
    train(target, pivot, SETTINGS, 1).save(tmp_path)
    links = Aligner.load(tmp_path, SETTINGS.null_probability).align(target, pivot, 0.5, 1).pharaoh()
    assert links == [" ".join(["0-1", "1-0", *(f"{n}-{n}" for n in range(2, len(s)))]) for s in sentences]


def test_real_links_are_good_and_the_same_for_any_thread_count(shared):
    folder = shared / "data" / "hansards-fr-en"
    target, pivot = (
        tokenise([*read_lines(folder / f"trial.{code}"), *read_lines(folder / f"train.{code}.xz")][:20_000], code, True)
        for code in ("en", "fr")
    )
    one, three = (train(target, pivot, SETTINGS, n).align(target, pivot, 0.5, n).pharaoh() for n in (1, 3))
    assert one == three
    gold = [set(line.replace("?", "-").split()) for line in read_lines(folder / "trial.fr-en.gold")]
    correct = [link in possible for line, possible in zip(one, gold, strict=False) for link in line.split()]
    assert np.mean(correct) > 0.88 and len(correct) > 500


@pytest.mark.parametrize(("line", "cause"), [("0-0 2-1", "'2-1' is out of range"), ("0:1", "'0:1' is not a link")])
def test_bad_links_name_their_line(line, cause):
    with pytest.raises(ParapivotError, match=f"links, line 12: {cause}"):
        Links.from_pharaoh(["0-0", line], (np.array([1, 3]), np.array([1, 2])), "links", 11)


def test_links_are_sorted_without_repeats_and_skipped_pairs_have_none():
    lengths = np.array([2, 0, 1]), np.array([2, 0, 1])
    assert Links.from_pharaoh([" 1-1  0-1 1-1", "7-7", ""], lengths, "links", 1).pharaoh() == ["0-1 1-1", "", ""]
