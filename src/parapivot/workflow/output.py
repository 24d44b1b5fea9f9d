"""The output folder: who may write to it, and whether it is up to date."""

from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from parapivot.core.config import Config
from parapivot.core.errors import ParapivotError
from parapivot.core.settings import BUNDLE, load_config
from parapivot.core.storage import PRIVATE, read_json
from parapivot.workflow.steps import DONE

_OUR_NAMES = ["manifest.json", "lexicon.json", "lexicon", "resources.tsv", "claims.tsv", "claims.md", "claims.tex"]
_OUR_NAMES += ["chan2011", "mipa2017", "learned", "sweep", "sample", "sheets", "compact"]


def check_output(config: Config, out: Path) -> None:
    """Refuse to overwrite anything that an earlier run of the same kind did not write."""
    if out.exists() and not out.is_dir():
        raise ParapivotError("is a file.", "Give a folder as the output.", path=out)
    manifest = out / "manifest.json"
    ours = (out / PRIVATE).is_dir() or (manifest.is_file() and b'"parapivot"' in manifest.read_bytes())
    if not ours and (taken := [name for name in _OUR_NAMES if (out / name).exists()]):
        raise ParapivotError(
            "was not written by parapivot, and would be overwritten.",
            "Choose another output folder, or move it away.",
            path=out / taken[0],
        )
    if out.resolve().parts[-2:] == ("results", "papers"):
        papers = load_config([BUNDLE / "workflow" / "experiments" / "papers.yaml"])
        harmless = {"out", "cache", "data_dir", "resources"}
        if config.model_dump(exclude=harmless) != papers.model_dump(exclude=harmless):
            raise ParapivotError(
                "holds the reproduction, and these settings differ from papers.yaml.",
                "Give your experiment its own folder: set `out`, or pass --out.",
                path=out,
            )


def lock_output(out: Path) -> BaseFileLock:
    """The lock dies with the process that holds it, so a killed run needs no unlocking."""
    try:
        (out / PRIVATE).mkdir(parents=True, exist_ok=True)
        lock = FileLock(out / PRIVATE / "run.lock", thread_local=False)
        lock.acquire(blocking=False)
    except Timeout:
        raise ParapivotError(
            "is being written by another run.", "Wait for it, or use another folder.", path=out
        ) from None
    except OSError as error:
        raise ParapivotError(f"cannot be written ({error.strerror}).", "Choose another folder.", path=out) from None
    return lock


def file_states(out: Path, names: list[str]) -> dict[str, list[int] | None]:
    """Enough to notice that a published file was since replaced or removed."""
    paths = {name: out / name for name in names}
    return {name: [p.stat().st_size, p.stat().st_mtime_ns] if p.exists() else None for name, p in paths.items()}


def forget_if_stale(published: Path, out: Path) -> None:
    """Have the step that filled the output folder run again if its files are no longer there."""
    if (published / DONE).exists():
        states = read_json(published / "files.json")
        if file_states(out, list(states)) != states:
            (published / DONE).unlink()
