"""The features behind `swap`, `learned` and `relation`, against plain arithmetic on a random bitext."""

import math
import random
from collections import Counter
from itertools import permutations

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parapivot.scores.features.characters import character_overlaps
from parapivot.scores.features.named import OF_CORPORA, OF_WORDS
from parapivot.scores.rankers import rank
from parapivot.scores.swap.number import differ_in_number

LEMMAS = {"car": "car", "cars": "car", "lorry": "lorry", "lorries": "lorry", "tree": "tree", "road": "road"}
TRANSLATIONS = {"car": "aab", "cars": "ac", "lorry": "bbc", "lorries": "cd", "tree": "e", "road": "de"}
TRANSLATIONS |= {"the": "x", "and": "y", "not": "z"}
DRAW = random.Random(1)
SENTENCES = [DRAW.choices(list(TRANSLATIONS), k=DRAW.randint(2, 7)) for _ in range(300)]
PIVOTS = [[DRAW.choice(TRANSLATIONS[word]) for word in words] for words in SENTENCES]
BITEXT = [(" ".join(words), " ".join(pivots)) for words, pivots in zip(SENTENCES, PIVOTS, strict=True)]
LINKS = [link for words, pivots in zip(SENTENCES, PIVOTS, strict=True) for link in zip(words, pivots, strict=True)]
PAIRS = [(one, other) for one, other in permutations(LEMMAS, 2) if LEMMAS[one] != LEMMAS[other]]
COUNTS = Counter(LEMMAS.get(word, word) for word, _ in LINKS)


@pytest.fixture(scope="module")
def features(features_in):
    return features_in(BITEXT, PAIRS)


def check(features, name, reference, tolerance=1e-5):
    assert features[name] == pytest.approx([reference(*pair) for pair in PAIRS], abs=tolerance, nan_ok=True)


@pytest.mark.parametrize(("group", "unit"), [("pivots", str), ("links", lambda word: LEMMAS.get(word, word))])
def test_pivot_features_are_equation_4_over_words_and_over_lemmas(features, group, unit):
    joint = Counter((unit(word), pivot) for word, pivot in LINKS)
    words, pivots = Counter(unit(word) for word, _ in LINKS), Counter(pivot for _, pivot in LINKS)

    def probability(one, other):
        one, other = unit(one), unit(other)
        return sum(joint[other, f] / pivots[f] * joint[one, f] / words[one] for f in pivots) or math.nan

    def overlap(*pair):
        return sum(min(joint[unit(word), f] / words[unit(word)] for word in pair) for f in pivots)

    def cosine(one, other):
        both_ways = probability(one, other) * probability(other, one)
        return math.sqrt(both_ways / probability(one, one) / probability(other, other))

    check(features, f"{group}.forward", probability)
    check(features, f"{group}.backward", lambda one, other: probability(other, one))
    check(features, f"{group}.overlap", overlap)
    check(features, f"{group}.cosine", cosine)
    check(features, f"{group}.first_total", lambda one, _: words[unit(one)])


def test_company_is_meetings_for_each_use_of_the_rarer_lemma(features):
    def rate(one, other, between):
        wanted, lemmas = {LEMMAS[one], LEMMAS[other]}, [[LEMMAS.get(word, word) for word in own] for own in SENTENCES]
        runs = (own[at : at + size] for own in lemmas for size in between for at in range(len(own) - size + 1))
        met = sum({run[0], run[-1]} == wanted and (len(run) == 2 or run[1] == "and") for run in runs)
        return met / min(COUNTS[lemma] for lemma in wanted)

    check(features, "company.adjacent", lambda *pair: rate(*pair, [2]))
    check(features, "company.joined", lambda *pair: rate(*pair, [3, 4]))
    check(features, "frequency.ratio", lambda one, other: COUNTS[LEMMAS[other]] / COUNTS[LEMMAS[one]])


def test_the_left_edge_is_the_bhattacharyya_coefficient_of_the_words_before(features):
    def before(word):
        seen = Counter(
            previous for own in SENTENCES for previous, other in zip(["", *own], own, strict=False) if other == word
        )
        return {previous: count / seen.total() for previous, count in seen.items()}

    def coefficient(one, other):
        return sum(math.sqrt(share * before(other).get(word, 0)) for word, share in before(one).items())

    check(features, "edges.left", coefficient, tolerance=0.01)  # smoothing and storing move it a little


def test_inflections_agree_by_their_tags(features_in):
    found = features_in(BITEXT, [("cars", "lorries"), ("cars", "lorry"), ("lorry", "car")])
    assert found["inflection.tags"].tolist() == [1, 0, 1]
    assert found["inflection.both_or_neither_lemma"].tolist() == [1, 0, 1]


def test_two_phrases_are_compared_by_the_words_in_which_they_differ(features_in):
    phrases = features_in(BITEXT, [("the car and tree", "not the lorries and trees"), ("road-car", "road-lorry")])
    expected = {"first_changed": 1, "second_changed": 2, "second_changed_content": 1, "second_inflected": 1}
    expected |= {"negation": 1, "longer": 1, "first_kept_content": 1}
    assert {name: phrases[f"changes.{name}"][0] for name in expected} == expected
    assert phrases["links.forward"].tolist() == [features_in(BITEXT, [("car", "lorry")])["links.forward"][0]] * 2


@given(st.text("abc", max_size=62), st.text("abc", max_size=62))
def test_the_common_subsequence_against_its_table(first, second):
    table = np.zeros((len(first) + 1, len(second) + 1))
    for i, j in np.ndindex(len(first), len(second)):
        table[i + 1, j + 1] = table[i, j] + 1 if first[i] == second[j] else max(table[i, j + 1], table[i + 1, j])
    found = character_overlaps(pa.array([first, second]), np.array([0]), np.array([1]))["subsequence"]
    assert found[0] == pytest.approx(2 * table[-1, -1] / max(len(first) + len(second), 1))


def test_unordered_features_are_the_same_both_ways(features):
    reverse = [PAIRS.index(pair[::-1]) for pair in PAIRS]
    for name, column in features.unordered().table(set(OF_WORDS) & set(OF_CORPORA)).items():
        np.testing.assert_array_equal(column, column[reverse], name)


WORDS = st.sampled_from([*TRANSLATIONS, "unseen", "2", ".", "-", "a-b", "é"])
PHRASES = st.lists(WORDS, max_size=3).map(" ".join)


@settings(max_examples=8)
@given(st.lists(st.tuples(PHRASES, PHRASES), min_size=2, max_size=12))
def test_any_pair_has_a_swap_and_its_features_do_not_depend_on_the_other_pairs(features_in, pairs):
    together, alone = features_in(BITEXT, pairs), features_in(BITEXT, pairs[:1])
    for name, column in together.table(OF_CORPORA).items():
        np.testing.assert_array_equal(column[:1], alone[name], name)
    swaps, differ = rank(together, "swap"), differ_in_number(together.pairs, together.knowledge)
    assert (((swaps > 0) != differ) & (swaps < 1)).all()
