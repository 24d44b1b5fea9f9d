"""The last step of every run: putting finished work into the output folder, and saying how it was made."""

import hashlib
import os
import shutil
from collections import defaultdict
from importlib import metadata
from pathlib import Path
from typing import Any

from parapivot.core.hard_links import link_or_copy
from parapivot.core.storage import PRIVATE, STEP_RECORD, read_json, write_json
from parapivot.core.tsv import Cell, tsv_line
from parapivot.lexicon.layout import DESCRIPTION, file_sizes
from parapivot.workflow.committed import keep_committed, stage_comparison
from parapivot.workflow.output import CLAIMS, MANIFEST, RESOURCES, Output, read_manifest


def publish(
    parts: dict[str, list[Path]],
    folder: Path,
    keys: dict[str, str],
    steps: dict[str, list[str]],
    run: dict[str, Any],
    cache: Path,
) -> None:
    """`keys` and `steps` are by part. `run` has the target, the config and the inputs' checksums."""
    output, staged = Output(folder), folder / PRIVATE / "staged"
    shutil.rmtree(staged, ignore_errors=True)
    keep_committed(output)
    files = {name: _stage(name, shards, staged) for name, shards in parts.items()}
    earlier_runs = _earlier_runs(read_manifest(folder), replaced=set(files))
    kept = {name for name in output.files if _part_of(name) not in files}
    names = [name for part in files.values() for name in part]

    if any(name.endswith("/claims.tsv") for name in names):
        from parapivot.experiments.rendering.render import gather_claims

        tables = {name: folder / name for name in kept} | {name: staged / name for name in names}
        claims = [path for name, path in sorted(tables.items()) if name.count("/") == 1 and path.name == "claims.tsv"]
        gather_claims([path for path in claims if path.exists()], staged)
        names += CLAIMS

    used = [cache / step / STEP_RECORD for step in dict.fromkeys(step for part in steps.values() for step in part)]
    records = [(path.parts[-3], read_json(path)) for path in used if path.exists()]
    _write_resources(records, staged / RESOURCES)
    made = {"versions": _versions([record for _, record in records]), **run, "files": files}
    write_json(staged / MANIFEST, {"program": "parapivot", **made, "earlier_runs": earlier_runs})
    names += stage_comparison(output, staged, names)

    for name in files:
        output.parts.pop(name, None)
    # The tables go beside the old ones, and replacing the description switches over in one step.
    output.replace(staged, sorted([*names, RESOURCES, MANIFEST], key=lambda name: name == DESCRIPTION), kept)
    output.parts.update({name: {"key": keys[name], "files": files[name], "steps": steps[name]} for name in files})
    output.cache = os.path.relpath(cache, folder)
    output.save()
    if "lexicon" in files:
        from parapivot.lexicon.trust import remember_scorers

        remember_scorers(folder)
    name = hashlib.sha256(os.fsencode(folder)).hexdigest()[:24]
    write_json(cache / "outputs" / f"{name}.json", os.path.relpath(folder, cache))  # for `parapivot clean`
    shutil.rmtree(staged)


def _stage(part: str, shards: list[Path], staged: Path) -> list[str]:
    """A sharded table becomes a folder of that name, which pandas reads as one table."""
    names = []
    for number, shard in enumerate(shards, 1):
        source = shard / "files" / part if (shard / "files" / part).is_dir() else shard
        for file in file_sizes(source):
            if file != STEP_RECORD:
                name = file if part == "lexicon" else f"{part}/{file}"
                names.append(f"{name}/{number:05}{Path(file).suffix}" if len(shards) > 1 else name)
                link_or_copy(source / file, staged / names[-1])
    return names


def _part_of(name: str) -> str:
    pieces = name.split("/")
    return "lexicon" if name == DESCRIPTION else "/".join(pieces[: 2 if pieces[0] == "stages" else 1])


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
