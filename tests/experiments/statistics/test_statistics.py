import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from parapivot.experiments.statistics.bootstrap import Bootstrap, Estimate, sign_test
from parapivot.experiments.statistics.ranking import judged_lists, kendall_taus, ranked, retrieval
from parapivot.experiments.statistics.results import ABOVE_ZERO, SAME_CORRELATION, claim

pytestmark = pytest.mark.filterwarnings("ignore::scipy.stats.ConstantInputWarning")


def random_table(seed, rows=40):
    random = np.random.default_rng(seed)
    columns = {name: random.integers(0, 4, rows) for name in ("score", "rating")}
    return pd.DataFrame(
        {"phrase": random.choice([*"abcdef"], rows), "candidate": list(map(str, range(rows))), **columns}
    )


@pytest.mark.filterwarnings("ignore:One or more sample")
@given(st.integers(0, 10**6))
def test_tau_is_scipys_tau_b_in_each_group(seed):
    table = random_table(seed, 20)
    expected = [stats.kendalltau(rows["score"], rows["rating"]).statistic for _, rows in table.groupby("phrase")]
    np.testing.assert_allclose(kendall_taus(table, "score", ["phrase"]), expected, atol=1e-6)


@given(st.integers(0, 10**6))
def test_each_replicate_is_the_statistic_of_a_resample_of_whole_phrases(seed):
    table = random_table(seed)
    phrases = sorted(set(table["phrase"]))
    draws = np.random.default_rng(7).multinomial(len(phrases), np.full(len(phrases), 1 / len(phrases)), 3)
    samples = [
        table,
        *(table.loc[table.index.repeat(table["phrase"].map(dict(zip(phrases, d, strict=True))))] for d in draws),
    ]
    bootstrap, arguments = Bootstrap(table["phrase"], 3, 7), (table["score"], table["rating"], table["phrase"])
    for ours, theirs in (bootstrap.spearman, stats.spearmanr), (bootstrap.pearson, stats.pearsonr):
        expected = [theirs(sample["score"], sample["rating"]).statistic for sample in samples]
        np.testing.assert_allclose(ours(*arguments).replicates, expected, atol=1e-9)
    assert bootstrap.mean(*arguments[1:]).replicates == pytest.approx([sample["rating"].mean() for sample in samples])


def test_the_sign_test_is_exact_and_drops_ties():
    assert sign_test(np.array([1, 2, 3, 4, -1, 0, 1e-15])) == {"wins": 4, "losses": 1, "p": pytest.approx(6 / 32)}


@given(st.integers(0, 10**6))
def test_ties_are_broken_without_regard_to_the_files_order(seed):
    table = random_table(seed)
    assert ranked(table, "score", ["phrase"]).equals(ranked(table[::-1], "score", ["phrase"]))


def test_retrieval_metrics_on_a_worked_example():
    rated = pd.DataFrame(
        {"phrase": [*"qqqqr"], "candidate": [*"abcde"], "score": [4, 3, np.nan, 1, 1], "rating": [1, 3, 5, 4, 2.8]}
    )
    lists, correct_counts = judged_lists(rated, 3)  # r has no correct candidate; q's order is a b d c
    values = {k: retrieval(ranked(lists, "score", ["phrase"]), correct_counts, k).to_numpy() for k in (1, 2, np.inf)}
    np.testing.assert_allclose(values[1], [[0, 0, 0]])
    np.testing.assert_allclose(values[2], [[1 / 2, 1 / 2 / 2, 1 / 3]])
    np.testing.assert_allclose(values[np.inf], [[1 / 2, (1 / 2 + 2 / 3 + 3 / 4) / 3, 1]])


@pytest.mark.parametrize(
    ("low", "high", "accepted", "verdict"),
    [
        (0.1, 0.2, ABOVE_ZERO, "holds"),
        (-0.1, 0.2, ABOVE_ZERO, "inconclusive"),
        (-0.2, -0.1, ABOVE_ZERO, "does not hold"),
        (-0.01, 0.02, SAME_CORRELATION, "holds"),
        (0.1, 0.2, SAME_CORRELATION, "does not hold"),
        (np.nan, np.nan, ABOVE_ZERO, "inconclusive"),
    ],
)
def test_verdicts(low, high, accepted, verdict):
    assert claim("", "", Estimate(np.linspace(low, high, 101)), accepted)["verdict"] == verdict
