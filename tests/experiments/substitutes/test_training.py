import numpy as np
import pandas as pd
import pytest

from parapivot.experiments.substitutes.changes import logistic_weights
from parapivot.experiments.substitutes.examples import Example, _Without
from parapivot.experiments.substitutes.targets import Target, TargetSet
from parapivot.experiments.substitutes.thesaurus import with_given
from parapivot.experiments.substitutes.training import task
from parapivot.substitute.places import Places
from parapivot.substitute.requests import Request
from parapivot.substitute.thesaurus import Link

LINKS = {"buy.V": {"purchase": Link(0, 0, 0)}}
EARLY = [
    Target("1", "She has ", "bought", " it", {"purchase": 3, "get": 1}, (), "VERB"),
    Target("2", "They ", "buy", " it", {"purchase": 2}, (), "VERB"),
]
LATE = [Target("9000", "I ", "buy", " that", {"believe": 2, "get": 2}, (), "VERB")]


def listed(thesaurus, head):
    words, fields = thesaurus.links(head)
    return dict(zip(words, np.nan_to_num(fields, nan=-1).tolist(), strict=True))


def test_the_targets_of_a_passage_share_a_vote():
    thesaurus = with_given(LINKS, EARLY + LATE)
    assert thesaurus.asked("buy.V") == 2
    given = {word: Link(*fields).given for word, fields in listed(thesaurus, "buy.V").items()}
    assert given == {"purchase": 1, "get": 1.25, "believe": 1}


@pytest.mark.parametrize("head", ["buy.V", "get.V", "believe.V"])
def test_a_fold_leaves_no_trace_in_the_thesaurus_that_it_is_trained_with(head):
    without, never = _Without(with_given(LINKS, EARLY + LATE), LATE), with_given(LINKS, EARLY)
    assert listed(without, head) == listed(never, head)
    assert without.asked(head) == never.asked(head)


def test_a_substitute_is_right_only_in_the_targets_inflection():
    target = Target("1", "He ", "buys", " it", {"purchase": 2, "get": 1}, (), "VERB")
    ((place,),) = Places(lambda _: {}, None, "en", False).of([Request(target.span)])
    labels = Example(target, place.with_forms(["purchases", "gets", "purchased", "sells"])).labels()
    assert labels == pytest.approx([1, 0.6, 0, 0])


def test_a_larger_sample_holds_a_smaller_one():
    targets = TargetSet("all", [Target(str(number), "", "a", "", {}) for number in range(50)])
    small, large = ({target.item for target in targets.sample(size, 1).targets} for size in (5, 20))
    assert (len(small), len(large)) == (5, 20)
    assert small < large


def test_the_trees_and_the_regression_recover_known_chances():
    draw = np.random.default_rng(1)
    swap = draw.random(10_000)
    labels = draw.random(len(swap)) < 1 / (1 + np.exp(2 - 4 * swap))
    weights = logistic_weights({"swap": swap, "constant": np.ones(len(swap))}, labels)
    assert weights == pytest.approx({"swap": 4, "constant": -2}, abs=0.2)
    forest = task(pd.DataFrame({"pool.swap": swap, "label": labels, "weight": 1}), "corpus").fit(1)
    assert forest.sums({"pool.swap": [0.25, 0.5, 0.75]}) == pytest.approx([-1, 0, 1], abs=0.25)
