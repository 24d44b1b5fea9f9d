import pytest

from parapivot.core.text import Text
from parapivot.experiments.chan2011.text_sources import thinned
from parapivot.monolingual.contexts.unigrams import Unigrams


def test_thinning_keeps_the_same_share_of_lines_however_they_are_sharded(tmp_path):
    lines = [["line", str(number)] for number in range(2000)]
    for name, own in {"whole": lines, "first": lines[:700], "second": lines[700:]}.items():
        Text.from_lists(own).save(tmp_path / name / "target")
    one = thinned([tmp_path / "whole"], 0.3, tmp_path / "one")
    two = thinned([tmp_path / "first", tmp_path / "second"], 0.3, tmp_path / "two")
    kept = [[line for shard in each.text for line in Text.load(shard / "target").strings()] for each in (one, two)]
    assert kept[0] == kept[1]
    assert Unigrams.load(two.unigrams).total == 2 * len(kept[0]) == pytest.approx(1200, rel=0.1)
