"""`manifest.json` and `resources.tsv`: how the files in an output folder were made."""

from collections import defaultdict
from importlib import metadata
from pathlib import Path
from typing import Any

from parapivot.core.nesting import without_places
from parapivot.core.step_files import read_record
from parapivot.core.storage import write_json
from parapivot.core.tsv import Cell, tsv_line
from parapivot.workflow.output import MANIFEST, RESOURCES, read_manifest


def stage_manifest(folder: Path, staged: Path, run: dict[str, Any], steps: list[Path], replaced: set[str]) -> None:
    """Write the two files for `folder` into `staged`. The run replaces some of the folder's parts."""
    records = [(step.parent.name, record) for step in steps if (record := read_record(step))]
    _write_resources(records, staged / RESOURCES)
    made = {"versions": _versions([record for _, record in records]), **run}
    manifest = {"program": "parapivot", **made, "earlier_runs": _earlier_runs(read_manifest(folder), replaced)}
    write_json(staged / MANIFEST, without_places(manifest))


def _earlier_runs(manifest: dict[str, Any], replaced: set[str]) -> list[dict[str, Any]]:
    """The parts that this run leaves alone stay under the settings that made them."""
    last = {name: value for name, value in manifest.items() if name not in ("program", "earlier_runs")}
    runs = [last, *manifest.get("earlier_runs", [])] if manifest else []
    left = [{name: files for name, files in run["files"].items() if name not in replaced} for run in runs]
    return [{**run, "files": files} for run, files in zip(runs, left, strict=True) if files]


def _versions(records: list[dict[str, Any]]) -> dict[str, str]:
    """Those under which the steps ran, which may be several, and not those installed now."""
    versions = defaultdict(set, snakemake={metadata.version("snakemake")})
    for record in records:
        for name, version in record["versions"].items():
            versions[name].add(version)
    return {name: ", ".join(sorted(found)) for name, found in versions.items()}


def _write_resources(records: list[tuple[str, dict[str, Any]]], path: Path) -> None:
    """Each rule's time, summed over its jobs, and the most memory that one of them held."""
    usage = defaultdict(list)
    for rule, record in records:
        usage[rule].append(record)
    rows: list[list[Cell]] = [["rule", "jobs", "threads", "seconds", "peak_mb"]]
    for rule, jobs in usage.items():
        threads, peak = (max(job[name] for job in jobs) for name in ("threads", "peak_mb"))
        rows.append([rule, len(jobs), threads, round(sum(job["seconds"] for job in jobs)), peak])
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(map(tsv_line, rows)), encoding="utf-8")
