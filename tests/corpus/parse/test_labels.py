import os
from importlib.util import find_spec

import numpy as np
import pyarrow as pa
import pytest

from parapivot.core.errors import ParapivotError
from parapivot.corpus.parse import dependencies
from parapivot.corpus.parse.constituents import from_dependencies
from parapivot.corpus.parse.labels import SpanLabels
from parapivot.corpus.parse.treebank import from_trees
from parapivot.corpus.tokenise.corpus import tokenise

SENTENCE = "We spent a huge amount of money"
TREE = (
    "(ROOT (S (NP-SBJ-1 (PRP We)) (VP (VBD spent) (NP (-NONE- *T*-1))"
    " (NP (NP (DT a) (JJ huge) (NN amount)) (PP (IN of) (NP (NN money)))))))"
)
needs_model = pytest.mark.skipif(
    not find_spec("en_core_web_sm") and not os.environ.get("CI"), reason="needs spaCy's model"
)


def label_of(constituents, text, phrase):
    words, wanted = text.lists().flatten().to_pylist(), phrase.split()
    start = next(n for n in range(len(words)) if words[n : n + len(wanted)] == wanted)
    return SpanLabels(constituents, text.offsets, 7).of(np.array([start]), np.array([len(wanted)]))[0].as_py()


@pytest.mark.parametrize(
    ("phrase", "label"),
    [
        ("We", "PRP"),
        ("a huge amount", "NP"),
        ("huge amount", "JJ+NN"),
        ("We spent a huge amount", "S/PP"),
        ("huge amount of money", "NP\\DT"),
        ("huge amount of", "JJ+NN+IN"),
        ("We spent a huge amount of", "S/NN"),
        ("We spent a huge", ""),
    ],
)
def test_thraxs_labels(phrase, label):
    text = tokenise(["Hello", SENTENCE])
    assert label_of(from_trees(pa.array(["", TREE]), text, "trees", 1), text, phrase) == label


def test_a_parsers_own_tokens_and_escapes_are_matched():
    text = tokenise(["a well-known (old) man"])
    tree = "( (NP (DT a) (ADJP (RB well) (HYPH -) (VBN known)) (-LRB- -LRB-) (JJ old) (-RRB- -RRB-) (NN man)))"
    trees = from_trees(pa.array([tree]), text, "trees", 1)
    assert trees.categories.to_pylist() == ["DT", "NP", "ADJP", "-LRB-", "JJ", "-RRB-", "NN"]


@pytest.mark.parametrize(("tree", "cause"), [(TREE[:-1], "brackets"), ("(NN money)", "not those of")])
def test_a_bad_tree_names_its_line(tree, cause):
    with pytest.raises(ParapivotError, match=f"trees, line 6: .*{cause}"):
        from_trees(pa.array([TREE, tree]), tokenise([SENTENCE] * 2), "trees", 5)


def test_constituents_from_dependencies():
    text = tokenise(["I know that she will buy the car of Ann ."])
    parse = {
        "tags": [["PRP", "VBP", "IN", "PRP", "MD", "VB", "DT", "NN", "IN", "NNP", "."]],
        "heads": [[1, 0, 3, 2, 1, -4, 1, -2, -1, -1, -9]],
        "relations": [["nsubj", "ROOT", "mark", "nsubj", "aux", "ccomp", "det", "dobj", "prep", "pobj", "punct"]],
    }
    found = from_dependencies(pa.table(parse), text.offsets)
    spans = {
        (s, e): c for s, e, c in zip(found.starts, found.ends, found.categories.to_pylist(), strict=True) if e - s > 1
    }
    assert spans == {
        **{(0, 11): "S", (0, 10): "S", (1, 10): "VP", (2, 10): "SBAR", (3, 10): "S"},
        **{(4, 10): "VP", (5, 10): "VP", (6, 10): "NP", (6, 8): "NP", (8, 10): "PP"},
    }


@needs_model
def test_spacy_parses_and_never_parses_a_sentence_twice(tmp_path, monkeypatch):
    text = tokenise(["", SENTENCE, "Yes"])
    parser = dependencies.Parser("en_core_web_sm", "3.8.0")
    parses = dependencies.parse(text, parser, tmp_path)
    assert label_of(from_dependencies(parses, text.offsets), text, "huge amount of") == "JJ+NN+IN"
    monkeypatch.setattr(dependencies, "_load", lambda model: pytest.fail("the store was not used"))
    assert dependencies.parse(text.select(np.array([2, 1])), parser, tmp_path) == parses.take([2, 1])
