"""The results that came with a checkout, kept so that the runs which replace them can be compared with them."""

import shutil
from pathlib import Path

from parapivot.core.storage import BOOKKEEPING, atomic
from parapivot.workflow.output import MANIFEST, Output, listed_files, read_manifest

COMPARISON = "comparison.md"


def keep_committed(output: Output) -> None:
    """A manifest that no run in this folder wrote came with a clone or a pull, and so did its tables."""
    if output.wrote(MANIFEST) or not (manifest := read_manifest(output.root)):
        return
    listed = set(listed_files(manifest))
    present = [path.relative_to(output.root).as_posix() for path in output.root.glob("*/*.tsv")]
    tables = [name for name in present if name in listed]
    if any(name.endswith("/claims.tsv") for name in tables):
        shutil.rmtree(_kept(output), ignore_errors=True)
        with atomic(_kept(output)) as scratch:
            for name in (MANIFEST, *tables):
                (scratch / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(output.root / name, scratch / name)


def stage_comparison(output: Output, staged: Path, names: list[str]) -> list[str]:
    """Compare the staged tables among `names`, if there is a committed run. Returns the files that it adds."""
    tables = [name for name in names if name.count("/") == 1 and name.endswith(".tsv")]
    committed = read_manifest(_kept(output))
    if not committed or not any((_kept(output) / name).exists() for name in tables):
        return []
    from parapivot.experiments.comparison import write_comparison

    write_comparison((committed, read_manifest(staged)), (_kept(output), staged), tables, staged / COMPARISON)
    return [COMPARISON]


def _kept(output: Output) -> Path:
    return output.root / BOOKKEEPING / "committed"
