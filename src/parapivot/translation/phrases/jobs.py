"""The workflow's steps for count tables."""

from parapivot.core.config import Phrases
from parapivot.core.job import Job
from parapivot.corpus.parse.constituents import Constituents
from parapivot.translation.phrases import tables
from parapivot.translation.phrases.gathering import gather
from parapivot.translation.phrases.lexical import gather_unlinked


def _shard(job: Job) -> tables.Aligned:
    return tables.Aligned.load(job.inputs["tokens"], job.inputs["links"])


def count_words(job: Job) -> None:
    shard = _shard(job)
    tables.count_words(shard, job.out)
    tables.count_ngrams(shard.target, 1, job.out)


def word_table(job: Job) -> None:
    gather(job.inputs["shards"], job.out, job.threads)
    gather_unlinked(job.inputs["shards"], job.out)


def count_phrases(job: Job) -> None:
    shard, settings = _shard(job), Phrases(**job.settings["phrases"])
    tables.count_phrases(shard, settings, job.inputs["words"], job.out, job.settings["buckets"])
    tables.count_ngrams(shard.target, settings.max_length, job.out)


def count_labelled(job: Job) -> None:
    constituents = Constituents.load(job.inputs["parse"] / "constituents.parquet")
    settings = Phrases(**job.settings["phrases"])
    tables.count_labelled(_shard(job), settings, constituents, job.out, job.settings["buckets"])


def phrase_table(job: Job) -> None:
    gather(job.inputs["shards"], job.out, job.threads)
