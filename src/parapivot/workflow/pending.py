"""Which of a run's steps have to be made, and when it is safe to make them."""

import logging
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from parapivot.core.step_files import STEP_RECORD
from parapivot.workflow.cache import Cache, Condition
from parapivot.workflow.jobs import Job, Jobs

_SECONDS_BETWEEN_LOOKS = 0.25
_log = logging.getLogger("parapivot")


def with_forced(jobs: Jobs, folders: Collection[str]) -> Jobs:
    """These steps are forced, and so are all that follow from them. `jobs` has the earliest first."""
    forced = set(folders)
    for job in jobs.values():
        if not forced.isdisjoint(job.earlier):
            forced.add(job.folder)
    return {folder: job._replace(forced=folder in forced) for folder, job in jobs.items()}


def pending_steps(jobs: Jobs, cache: Cache, wanted: Collection[str], reread: bool = False) -> set[str]:
    """The wanted, forced and damaged steps, and the unfinished ones that those read."""
    conditions = {folder: cache.condition(folder) for folder in jobs}
    pending = {*wanted, *(job.folder for job in jobs.values() if job.forced)}
    read: set[str] = set()
    for job in reversed(jobs.values()):
        condition = conditions[job.folder]
        if job.folder in read and condition is Condition.FINISHED and reread:
            condition = cache.condition(job.folder, reread=True)
        if condition is Condition.DAMAGED or (condition is Condition.ABSENT and job.folder in read):
            pending.add(job.folder)
        if job.folder in pending:
            read.update(job.earlier)
    return pending


@contextmanager
def our_turn(jobs: Jobs, cache: Cache, wanted: Collection[str]) -> Iterator[set[str]]:
    """The pending steps, with the cache locked, once no other run is in their way.

    Snakemake deletes a job's files before it starts, and temporary ones when it is done with them.
    """
    has_waited = False
    while True:
        with cache.lock():
            others = cache.jobs_of_others()
            if not _collide(jobs, pending_steps(jobs, cache, wanted), others, cache):
                # A failing disk changes bytes and no stamp, so what is about to be used is read once more.
                pending = pending_steps(jobs, cache, wanted, reread=True)
                if not _collide(jobs, pending, others, cache):
                    for folder in sorted(pending):
                        if cache.condition(folder) is Condition.DAMAGED:
                            _log.warning("warning: %s is damaged, and is made again.", cache.root / folder)
                    yield pending
                    return
        if not has_waited:
            _log.warning("Waiting for another run, which is using the same steps in %s.", cache.root)
        has_waited = True
        time.sleep(_SECONDS_BETWEEN_LOOKS)


def _collide(jobs: Jobs, pending: set[str], others: list[Job], cache: Cache) -> bool:
    read = {folder for name in pending for folder in jobs[name].earlier}
    changed_by_us = pending | {folder for folder in read if jobs[folder].temporary}
    used_by_others = {job.folder for job in others if not job.temporary}
    for job in others:
        if job.forced or not (cache.root / job.folder / STEP_RECORD).exists():
            used_by_others.update(job.earlier)
    changed_by_others = {job.folder for job in others if job.forced}
    return bool(changed_by_us & used_by_others or (pending and changed_by_others & jobs.keys()))
