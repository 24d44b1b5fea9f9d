import math

import pytest

from parapivot.experiments.substitutes.measures import Measures, concordance, gap
from parapivot.experiments.substitutes.targets import Target, TargetSet


def measures(*targets):
    return Measures(TargetSet("some", list(targets)), resamples=50)


def test_whole_lists_count_an_empty_list_as_wrong():
    targets = [Target(word, "", word, "", {"right": 1}) for word in "abcde"]
    wrong = [f"wrong{number}" for number in range(12)]
    lists = [["Right"], [*wrong[:2], "right"], [*wrong[:9], "right"], [*wrong, "right"], []]
    shares = measures(*targets).whole_lists(lists)
    expected = {"first": 0.2, "top3": 0.4, "top10": 0.6, "pool": 0.8, "answered": 0.8}
    assert {name: share.value for name, share in shares.items()} == pytest.approx(expected)
    interval = shares["top3"].columns("value")
    assert interval["low"] < 0.4 < interval["high"]


def test_lemmas_are_compared_only_where_the_data_set_gives_lemmas():
    given = {"purchase": 2, "pick up": 1}
    assert Target("1", "", "bought", "", given, part_of_speech="VERB").weight("purchased") == 2
    assert Target("1", "", "bought", "", given, part_of_speech="VERB").weight("picked up") == 1
    assert Target("1", "", "bought", "", given).weight("purchased") == 0


def test_gap_by_hand():
    given = {"a": 3, "b": 1}
    assert gap(given, ["a", "b", "x"]) == 1
    assert gap(given, ["b", "x", "a"]) == pytest.approx((1 / 1 + 4 / 3) / (3 / 1 + 4 / 2))
    assert math.isnan(gap({}, ["a"]))


def test_lenient_f_skips_what_nobody_judged_and_counts_a_lemma_once():
    given = {"purchase": 0.9, "get": 0.6, "take": 0.5}
    target = Target("1", "", "bought", "", given, ("get", "purchase", "sell", "take"), "VERB")
    precision, recall = 1 / 3, 1 / 2
    f = measures(target).lenient_f([["unjudged", "purchased", "purchases", "took", "sold"]])
    assert f.value == pytest.approx(2 * precision * recall / (precision + recall))


def test_concordance_gives_half_for_a_tie_and_puts_undefined_scores_last():
    target = Target("1", "", "x", "", {"a": 1, "b": 0.5}, ("a", "b", "c"))
    assert concordance(target, [-2, -2, math.nan]) == pytest.approx(2.5 / 3)
    assert concordance(target, [1, 2, 3]) == 0
