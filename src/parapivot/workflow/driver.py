"""Running Snakemake on behalf of the command line, from any folder."""

import io
import json
import logging
import os
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stderr
from pathlib import Path

import psutil
from platformdirs import user_cache_path

from parapivot.core.config import Config
from parapivot.core.errors import ParapivotError
from parapivot.core.output import require_utf8_path
from parapivot.core.settings import BUNDLE
from parapivot.core.storage import BOOKKEEPING, writing
from parapivot.corpus.pipes import pipes_copied
from parapivot.workflow import workers
from parapivot.workflow.destination import Destination


def run_workflow(config: Config, targets: Sequence[str], cores: int, dry_run: bool = False) -> None:
    """In this process, so that killing the command ends the run."""
    destination = Destination.of(config, Path.cwd())
    destination.check(config)
    require_utf8_path(destination.cache)
    with (
        nullcontext() if dry_run else destination.privately(),
        pipes_copied(config, destination.whole / BOOKKEEPING / "piped") as copied,
    ):
        _run_snakemake(copied, destination.cache, targets, cores, dry_run)


def _run_snakemake(config: Config, cache: Path, targets: Sequence[str], cores: int, dry_run: bool) -> None:
    with writing(cache):
        cache.mkdir(parents=True, exist_ok=True)
    _ensure_user_cache(cache)
    if not dry_run:
        workers.warm_up(min(cores, 2))
    from snakemake.cli import args_to_api

    from parapivot.workflow.run import USERS_FOLDER

    os.environ[USERS_FOLDER] = str(Path.cwd())
    with tempfile.TemporaryDirectory() as scratch:
        settings = Path(scratch, "config.json")
        settings.write_text(json.dumps(config.model_dump()))
        command = ["--snakefile", BUNDLE / "Snakefile", "--directory", cache, "--configfile", settings]
        command += ["--profile", "none"]  # $SNAKEMAKE_PROFILE is for other workflows, and may name a cluster
        command += ["--workflow-profile", BUNDLE / "workflow" / "profiles" / "default", "--cores", cores]
        command += ["--resources", f"mem_mb={psutil.virtual_memory().total >> 20}"]  # or many cores would overfill it
        command += ["--drop-metadata"]  # the steps' own records serve every folder
        command += ["--dry-run"] if dry_run else ["--quiet", "all"]
        parser, arguments = _parse([*map(str, command), "--", *targets])
        errors = _collect_errors()
        succeeded = args_to_api(arguments, parser)
    workers.dismiss()
    if not succeeded:
        cause = "\n".join(["The workflow stopped.", *([] if dry_run else errors[:1])])
        raise ParapivotError(cause, "The same command resumes where it left off.")


def _parse(command: list[str]) -> tuple[ArgumentParser, Namespace]:
    from snakemake.cli import parse_args

    try:
        with redirect_stderr(io.StringIO()) as said:  # it would announce the profile
            return parse_args(command)
    except SystemExit:
        reason = said.getvalue().rpartition("error: ")[2].strip()
        remedy = "Check the environment variables that start with SNAKEMAKE_."
        raise ParapivotError(f"Snakemake did not start: {reason}", remedy) from None


def _collect_errors() -> list[str]:
    """When Snakemake is quiet, it keeps even its own errors to itself."""
    errors = []

    def note(record: logging.LogRecord) -> bool:
        if record.levelno >= logging.ERROR:
            errors.append(record.getMessage())
        return True

    logging.getLogger("snakemake.logging").addFilter(note)
    return errors


def _ensure_user_cache(cache: Path) -> None:
    """Snakemake stops without one, and jobs share their compiled kernels there. A container may have no home."""
    folder = user_cache_path("snakemake")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        os.environ["XDG_CACHE_HOME"] = str(cache / ".snakemake" / "user-cache")
