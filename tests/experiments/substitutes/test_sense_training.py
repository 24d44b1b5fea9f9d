import numpy as np
import pytest

from parapivot.experiments.senses.inventory import write_expressions, write_senses
from parapivot.experiments.senses.tagger import fit_tagger
from parapivot.experiments.senses.weights import fit_weights
from parapivot.language.inventory import Inventory
from parapivot.lexicon.stored import StoredLexicon
from parapivot.substitute.english import bundled_suitability
from parapivot.substitute.senses import SenseClues
from parapivot.substitute.tags import TAGS, Tagger

SENSES = """lemma\tpart\tshare\tgloss\tclose\tloose\texamples\tcues
tip\tnoun\t30\tadvice\thint\tpointer|make up one's mind\ta useful [tip] for cooks|[tips] on it\thandy the
tip\tverb\t10\tlean\t\ttilt\tdo not [tip] it\tbalance
lose one's temper\tverb\t100\tget angry\t\tblow up\t\t
"""


def test_the_inventory_reads_back_as_it_was_labelled(tmp_path):
    (tmp_path / "senses.tsv").write_text(SENSES)
    (tmp_path / "fixed.tsv").write_text("expression\tfixed\ntax cut\t0\nbite the dust\t1\n")
    write_senses(tmp_path / "senses.tsv", bundled_suitability(StoredLexicon.open()), tmp_path)
    write_expressions(["tax cut", "red tape", "New York", "tape"], tmp_path / "fixed.tsv", tmp_path)
    inventory = Inventory(tmp_path)
    assert inventory.fixed_expressions() == {"bite the dust", "red tape"}
    assert [(own.share, own.substitutes, own.close, tags) for own, tags in inventory.of("tips")] == [
        (0.75, ["hint", "pointer"], 1, ["NNS"]),
        (0.25, ["tilt"], 0, ["VBZ"]),
    ]
    assert [(own.gloss, tags) for own, tags in inventory.of("lost my temper")] == [("get angry", ["VBD", "VBN"])]
    advice = inventory.table.to_pylist()[1]
    assert advice["cues"] == ["advice", "cooks", "handy", "useful"]
    assert advice["neighbours"][:6] == ["a", "useful", "for", "cooks", "useful", "cooks"]


def test_a_tagger_learns_from_the_neighbours_and_survives_storing(tmp_path):
    words = ["run", "walk", "dance", "cook"]
    sentences = [([small, word], ["X", tag]) for small, tag in (("the", "NN"), ("to", "VB")) for word in words]
    fit_tagger(sentences * 30).save(tmp_path)
    tagger = Tagger.load(tmp_path)
    assert [TAGS[tagger.chances([small], "jump", []).argmax()] for small in ("the", "to")] == ["NN", "VB"]


def test_the_weights_of_clues_are_recovered_from_the_senses_that_were_drawn():
    draw = np.random.default_rng(1)
    clues = draw.normal(size=(2, 5_000, 3))
    drawn = (2 * clues[0] - clues[1] + draw.gumbel(size=clues.shape[1:])).argmax(axis=1)
    found = SenseClues([], np.arange(5_000).repeat(3), {"a": clues[0].ravel(), "b": clues[1].ravel()}, np.empty(0))
    assert fit_weights(found, np.eye(3)[drawn].ravel()) == pytest.approx({"a": 2, "b": -1}, abs=0.15)
