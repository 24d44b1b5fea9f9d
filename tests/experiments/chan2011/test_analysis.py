import numpy as np
import pandas as pd
import pytest
from helpers import write_lines

from parapivot.experiments.chan2011.analysis import Analysis, TableSettings
from parapivot.experiments.chan2011.calibration import calibration
from parapivot.experiments.chan2011.claims import claims
from parapivot.experiments.chan2011.shape import same_shape
from parapivot.experiments.statistics.bootstrap import Resampling

SETTINGS = TableSettings([], bip_bins=[1, 0.25], monods_bins=[1, 0.5], bip_thresholds=[0.2], monods_thresholds=[0.5])
RESAMPLING = Resampling(resamples=50, seed=1)


@pytest.fixture
def rated():
    """Eight phrases, for which MonoDS agrees with the ratings and BiP has them backwards."""
    columns = {
        "candidate": [*"abcd"],
        "rating": [5, 3, 1, 4],
        "bip": [0.1, 0.2, 0.3, 0.4],
        "monods": [0.9, 0.6, 0.1, np.nan],
    }
    table = pd.concat([pd.DataFrame(columns).assign(phrase=f"p{n}") for n in range(8)], ignore_index=True)
    return table.assign(set="study", rater="model", aspect="grammar", sentence="", in_bip=True)


def cells(rows, *names):
    return [tuple(row.get(name) for name in names) for row in rows]


def test_tables_on_a_worked_example(rated):
    analysis = Analysis(rated, SETTINGS, RESAMPLING)
    assert cells(analysis.table3(), "judgments", "method", "tau", "pairs", "of_pairs", "p", "mark") == [
        ("study (model-labelled)", "BiP", -1, 24, 32, None, None),
        ("study (model-labelled)", "BiP-MonoDS", 1, 24, 32, 2**-8, "‡"),
    ]
    assert cells(analysis.table4(), "rating", "pairs") == [(1, 8), (4, 16), (4, 16), (1, 8)]
    assert cells(analysis.table5(), "rating", "pairs") == [(3, 8)]
    assert cells(analysis.table6(), "k", "rating")[:2] == [(1, 1), (3, 5)]
    assert cells(analysis.figure2(), "k", "rating")[10:13] == [(1, 5), (2, 4), (3, 3)]
    verdicts = dict(cells(claims(analysis), "claim", "verdict"))
    assert verdicts["MonoDS correlates with grammar more than BiP"] == "holds"
    assert verdicts["BiP correlates with grammar"] == "does not hold"


def test_adding_a_method_changes_no_other_row(rated):
    with_own = Analysis(rated.assign(own=[1, np.nan, 2, 3] * 8), SETTINGS._replace(own_methods=["own"]), RESAMPLING)
    for table in ("table3", "table4", "table5", "table6", "figure2"):
        before, after = (pd.DataFrame(getattr(a, table)()) for a in (Analysis(rated, SETTINGS, RESAMPLING), with_own))
        assert "BiP-own" in set(after["method"])
        pd.testing.assert_frame_equal(after[after["method"] != "BiP-own"].reset_index(drop=True), before)


def test_the_baseline_counts_length_first_word_and_last_word():
    candidates = ["huge number of", "large amount of", "vast sums in", "huge", "a lot of it"]
    assert same_shape(pd.DataFrame({"phrase": "huge amount of", "candidate": candidates})).tolist() == [3, 2, 1, 1, 0]


@pytest.mark.parametrize(("order", "tau", "verdict"), [("cbad", -1, "holds"), ("abcd", 1, "inconclusive")])
def test_monods_is_compared_with_the_baseline(rated, order, tau, verdict):
    shapes = {"a": "{} of", "b": "other of", "c": "other", "d": "none"}
    candidates = [shapes[letter].format(f"p{n}") for n in range(8) for letter in order]
    analysis = Analysis(rated.assign(phrase=rated["phrase"] + " of", candidate=candidates), SETTINGS, RESAMPLING)
    assert cells(analysis.table3(), "method", "tau", "pairs")[-1] == ("BiP-Shape", tau, 24)
    verdicts = dict(cells(claims(analysis), "claim", "verdict"))
    assert verdicts["MonoDS correlates with grammar more than a baseline with no corpus"] == verdict


def test_shares_of_votes_get_the_claims_on_their_own_scale(rated):
    analysis = Analysis(rated.assign(rating=(rated["rating"] - 1) / 4), SETTINGS, RESAMPLING)
    list(analysis.table6())
    first_choice = next(row for row in claims(analysis) if "first choice" in row["claim"])
    assert (first_choice["ours"], first_choice["verdict"]) == (1, "holds") and np.isnan(first_choice["published"])


def test_ratings_are_checked_against_votes(tmp_path):
    sheet = write_lines(tmp_path / "sheet.csv", ["item,grammar", "s1,5", "s2,4", "s3,3", "s4,1"])
    public = pd.DataFrame({"item": ["s1", "s2", "s3", "s4"], "phrase": [*"abcd"], "rating": [1, 0.6, 0.2, 0]})
    rows = calibration([sheet], public.assign(set="votes", aspect="grammar"), RESAMPLING)
    assert dict(cells(rows, "statistic", "value")) == pytest.approx(
        {"spearman": 1, "share of votes that agree": 0.85, "difference in the share accepted": 0.05}
    )
