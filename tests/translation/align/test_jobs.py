import pyarrow as pa
from helpers import random_sentences

from parapivot.core.settings import load_config
from parapivot.core.shards import Shard
from parapivot.core.tables import write_parquet
from parapivot.core.text import Text
from parapivot.corpus.tokenise.jobs import tokenise_bitext
from parapivot.translation.align.jobs import align, train_aligner
from parapivot.translation.align.links import Links
from parapivot.translation.align.model import train


def test_a_large_corpus_trains_on_an_even_sample_and_every_shard_is_decoded(tmp_path):
    targets = [["the", *words] for words in random_sentences(0, 90)]
    pivots = [sorted(f"f{word}" for word in words) for words in targets]  # so that positions give nothing away
    segments = {"target": [*map(" ".join, targets)], "pivot": [*map(" ".join, pivots)]}
    write_parquet(tmp_path / "segments.parquet", [pa.table(segments)])
    shards, settings = [tmp_path / name for name in "0123"], load_config().align
    for number, shard in enumerate(shards):
        tokenise_bitext(tmp_path, ["en", "fr"], True, 100, shard, Shard(number, 4), threads=1)

    train_aligner(shards, settings.model_copy(update={"max_training_pairs": 9}), tmp_path, threads=1)
    for shard in shards:
        align(shard, tmp_path, settings.threshold, settings.null_probability, shard, threads=1)
    links = [line for shard in shards for line in Links.load(shard / "links.parquet").pharaoh()]

    def links_after_training_on_every(step):
        aligner = train(Text.from_lists(targets[::step]), Text.from_lists(pivots[::step]), settings, 1)
        return aligner.align(Text.from_lists(targets), Text.from_lists(pivots), settings.threshold, 1).pharaoh()

    assert links == links_after_training_on_every(10) != links_after_training_on_every(1)
