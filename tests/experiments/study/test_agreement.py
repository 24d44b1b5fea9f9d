import math

import pandas as pd
import pytest

from parapivot.experiments.study.agreement import agreement


def ratings(aspect="meaning", **sheets):
    """Each sheet is a string with a digit for each item, or a dot."""
    rows = [
        (f"i{place}", sheet, aspect, float(score))
        for sheet, scores in sheets.items()
        for place, score in enumerate(scores)
        if score != "."
    ]
    return pd.DataFrame(rows, columns=["item", "sheet", "aspect", "rating"])


def test_alpha_matches_krippendorffs_worked_example():
    # Krippendorff 2011, "Computing Krippendorff's Alpha-Reliability": 4 observers, 12 units, missing data
    table = ratings(a="123321412...", b="1233224125.3", c=".3332342251.", d="12332441251.")
    [row] = agreement(table).to_dict("records")
    assert row["alpha"] == pytest.approx(0.849, abs=0.0005)
    assert (row["sheets"], row["items"]) == (4, 11)


def test_shares_count_pairs_of_ratings_for_each_aspect():
    table = pd.concat([ratings("grammar", a="15", b="15"), ratings(a="1234", b="135.", c="1...")])
    meaning, grammar = agreement(table).to_dict("records")
    assert (meaning["items"], meaning["exact"], meaning["within_one"]) == (3, 3 / 5, 4 / 5)
    assert grammar == {"aspect": "grammar", "sheets": 2, "items": 2, "exact": 1, "within_one": 1, "alpha": 1}


def test_one_sheet_has_no_agreement():
    [row] = agreement(ratings(a="123")).to_dict("records")
    assert (row["sheets"], row["items"]) == (1, 0)
    assert all(math.isnan(row[name]) for name in ("exact", "within_one", "alpha"))


def test_alpha_is_undefined_without_variation():
    [row] = agreement(ratings(a="55", b="55")).to_dict("records")
    assert row["exact"] == 1 and math.isnan(row["alpha"])


def test_no_ratings_give_no_rows():
    assert agreement(ratings()).empty
