import numpy as np
import pyarrow as pa
import pytest
from helpers import as_aligned

from parapivot.core.config import Phrases
from parapivot.core.keys import phrase_keys
from parapivot.corpus.parse.treebank import from_trees
from parapivot.translation.phrases.gathering import gather
from parapivot.translation.phrases.tables import count_labelled
from parapivot.translation.pivot.syntactic import LabelledCounts, labelled_candidates
from parapivot.translation.pivot.table import CountTable

WORDS = [("NN", "fine", "amende")] * 3 + [("NN", "penalty", "amende"), ("VB", "punish", "amende")]
WORDS += [("JJ", "fine", "bon"), ("JJ", "good", "bon")]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    shard, folder = tmp_path_factory.mktemp("shard"), tmp_path_factory.mktemp("table")
    corpus = as_aligned([([word], [pivot], {(0, 0)}) for _, word, pivot in WORDS])
    trees = from_trees(pa.array([f"({tag} {word})" for tag, word, _ in WORDS]), corpus.target, "trees", 1)
    count_labelled(corpus, Phrases(max_length=2, tight=False), trees, shard, buckets=3)
    gather([shard], folder, 1)
    return CountTable(folder)


@pytest.mark.parametrize(
    ("min_label_count", "probabilities", "labels"),
    [(1, [1 / 4, 1 / 2, 0], ["NN", "JJ", None]), (2, [1 / 4, 0, 0], ["NN", None, None])],
)
def test_pivoting_stays_within_a_label(table, min_label_count, probabilities, labels):
    keys = phrase_keys(["fine", "penalty", "good", "punish"])
    ids = np.argsort(np.argsort(keys))
    best = LabelledCounts([table], np.sort(keys), min_label_count).best(ids[[0, 0, 0]], ids[1:])
    assert (best.probability.tolist(), best.label.to_pylist()) == (probabilities, labels)
    listed = phrase_keys(["penalty", "good"])[: 3 - min_label_count]
    assert np.array_equal(np.sort(labelled_candidates([table], keys[:1], min_label_count, 5)[1]), np.sort(listed))
