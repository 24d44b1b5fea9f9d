"""These download the model on first use."""

import numpy as np
import pytest

from parapivot.corpus.datasets.pretrained import LANGUAGE_MODEL, fetch
from parapivot.experiments.substitutes.baselines import ModelAlone
from parapivot.experiments.substitutes.targets import Target
from parapivot.substitute.language_model import LanguageModel
from parapivot.substitute.requests import Request
from parapivot.substitute.spans import Span
from parapivot.substitute.transformer import Pieces

pytest.importorskip("safetensors")


@pytest.fixture(scope="module")
def language_model():
    return LanguageModel.load(fetch(LANGUAGE_MODEL, "skip these tests"))


def test_the_layers_give_the_probabilities_that_the_models_authors_publish(language_model):
    """The example of the model's card."""
    tokenizer, model = language_model._tokenizer, language_model._transformer
    ids = np.array(tokenizer.encode("Hello I'm a <mask> model.").ids)
    (reading,) = model.read([Pieces(ids, np.arange(len(ids)))])
    chances = np.exp(model.log_probabilities(reading.states[-1, ids == tokenizer.token_to_id("<mask>")])[0])
    best = np.argsort(-chances)[:3]
    assert [tokenizer.id_to_token(int(piece)) for piece in best] == ["Ġmale", "Ġfemale", "Ġprofessional"]
    assert chances[best] == pytest.approx([0.3307, 0.0466, 0.0423], abs=2e-3)


def test_forms_that_are_tried_together_do_not_see_each_other(language_model):
    model = language_model
    gaps = model.read([Span.marked("She was [reluctant] to <mask> go.")])
    (together,), (alone,) = (model.likenesses(gaps, [forms]) for forms in (["not at all keen", "loath"], ["loath"]))
    assert together[1] == pytest.approx(alone[0], abs=1e-2)


def test_the_model_picks_the_sense_and_proposes_words(english):
    river = english.substitute("He sat on the [bank] and fished.", ["lender", "shore"], pretrained=True)
    assert [each.paraphrase for each in river] == ["shore", "lender"]
    sentence = "He bought a new [smartwatch] yesterday."
    assert english.substitute(sentence) == []
    substituter = english._substituter(english._newest())
    (found,) = substituter.substitute([Request(Span.marked(sentence))], pretrained=True, everything=True)
    assert found[0].paraphrase == "watch"


def test_the_baseline_of_the_model_alone_ranks_by_its_expectation(language_model):
    target = Target("1", "The capital of France is a beautiful ", "city", ".", {}, ("banana", "place"))
    scores = ModelAlone(language_model).scores(target)
    assert scores["place"] > scores["banana"]
