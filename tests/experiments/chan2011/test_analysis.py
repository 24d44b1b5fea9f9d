import numpy as np
import pandas as pd
import pytest

from parapivot.experiments.chan2011.analysis import Analysis, TableSettings
from parapivot.experiments.chan2011.claims import claims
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
