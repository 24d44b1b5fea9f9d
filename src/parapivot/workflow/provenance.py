"""Telling Snakemake how the finished steps were made, for `--summary` and `--report`.

It keeps such records only for the jobs that it ran from this very folder, while a cache serves many.
"""

from typing import Any

from snakemake.persistence import RECORD_FORMAT_VERSION, MetadataRecord

from parapivot.workflow.jobs import Job


def tell_snakemake(
    persistence: Any, job: Job, record: dict[str, Any], inputs: list[str], outputs: list[str], log: str
) -> None:
    metadata = MetadataRecord(
        record_format_version=RECORD_FORMAT_VERSION,
        rule=job.rule,
        job_hash=hash(job.folder),
        input=sorted(inputs),
        log=[log],
        params=[f"{name}={value!r}" for name, value in job.settings.items()],
        starttime=record["started"],
        endtime=record["started"] + record["seconds"],
        incomplete=False,
    )
    for output in outputs:
        persistence._write_record(output, metadata)
