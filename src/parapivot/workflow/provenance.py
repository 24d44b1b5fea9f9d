"""Telling Snakemake how the finished steps were made, for `--summary` and `--report`.

It keeps such records only for the jobs that it ran from this very folder, while a cache serves many.
"""

from typing import Any, NamedTuple

from snakemake.persistence import RECORD_FORMAT_VERSION, MetadataRecord

from parapivot.workflow.jobs import Job


class Seen(NamedTuple):
    """A job's files and parameters as its rule gives them. Snakemake reports any difference as a change."""

    inputs: list[str]
    outputs: list[str]
    params: list[Any]
    log: str


def tell_snakemake(persistence: Any, job: Job, record: dict[str, Any], seen: Seen) -> None:
    metadata = MetadataRecord(
        record_format_version=RECORD_FORMAT_VERSION,
        rule=job.rule,
        job_hash=hash(job.folder),
        input=sorted(map(str, seen.inputs)),
        log=[seen.log],
        params=sorted(map(repr, seen.params)),
        starttime=record["started"],
        endtime=record["started"] + record["seconds"],
        incomplete=False,
    )
    for output in seen.outputs:
        persistence._write_record(output, metadata)
