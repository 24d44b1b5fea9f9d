from pathlib import Path

import pyarrow as pa
import pytest

from parapivot.core.errors import ParapivotError
from parapivot.core.shards import Shard
from parapivot.core.tables import write_parquet
from parapivot.corpus.bitext_folders import BitextFolders
from parapivot.corpus.tokenise.corpus import tokenise
from parapivot.corpus.tokenise.jobs import tokenise_bitext
from parapivot.experiments.study.sample import Item, read_sample, write_sample
from parapivot.experiments.study.sentences import locate_items


def test_sentences_are_found_in_another_order_and_spacing(tmp_path):
    drawn_from = tokenise(["We don ' t see the EU' s big plan.", "A sentence that is gone."])
    hashes = [f"{key:016x}" for key in drawn_from.sentence_hashes()]
    start = drawn_from.lists()[0].as_py().index("big") + 1  # as if a space had split off one more token
    items = [Item("a", "big plan", "scheme", hashes[0], start, start + 2), Item("b", "gone", "lost", hashes[1], 4, 5)]
    write_sample(items, tmp_path / "sample")

    sentences = ["Other.", "Also other.", "We don’t see the EU’s big plan ."]
    write_parquet(tmp_path / "segments.parquet", [pa.table({"target": sentences, "pivot": ["x"] * 3})])
    shards = [tmp_path / name for name in "01"]
    for number, shard in enumerate(shards):
        tokenise_bitext(tmp_path, ["en", "fr"], False, 100, shard, Shard(number, 2), threads=1)
    found = locate_items(tmp_path / "sample", [BitextFolders(tmp_path, shards)])
    assert found[["item", "text", "start", "end"]].to_numpy().tolist() == [["a", sentences[2], 7, 9]]


def test_a_newer_sample_is_refused(tmp_path):
    (tmp_path / "sample").write_text("# parapivot sample, format 2\n")
    with pytest.raises(ParapivotError, match="newer"):
        read_sample(tmp_path / "sample")


def test_the_frozen_sample_is_drawn_as_the_paper_says():
    items = read_sample(Path(__file__).parents[3] / "labels" / "study" / "sample.tsv")
    phrases = {item.phrase for item in items}
    assert sorted(len(phrase.split()) for phrase in phrases) == sorted([1, 2, 3, 4] * 25)
    for own in ([item for item in items if item.phrase == phrase] for phrase in phrases):
        assert len({item.sentence_hash for item in own}) == 5
        assert 10 <= len({item.candidate for item in own}) <= 15 + 15  # BiP's and SyntBiP's
