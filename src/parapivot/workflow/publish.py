"""The last step of every target: putting finished work into the output folder."""

import os
import platform
import shutil
from collections import Counter
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any

from filelock import FileLock

from parapivot.core.job import Job, map_leaves
from parapivot.core.storage import PRIVATE, atomic, read_json, write_json
from parapivot.lexicon.layout import DESCRIPTION, FORMAT_VERSION, file_sizes
from parapivot.workflow.output import file_states
from parapivot.workflow.steps import DONE

_PACKAGES = ["parapivot", "snakemake", "numpy", "numba", "scipy", "pandas", "pyarrow", "gensim", "matplotlib"]
_PACKAGES += ["spacy", "en_core_web_sm", "lightgbm", "onnxruntime"]
#: What `score` and `--why` need of the lexicon's inputs; the rest is derived from these.
_KEPT = ["phrases", "words", "labelled", "text", "unigrams", "vectors", "scorers", "wordnet"]


def publish(job: Job) -> None:
    out, written = Path(job.settings["out"]), []
    with FileLock(out / PRIVATE / "publish.lock"):  # one run may have several targets
        for folder in out.glob(".partial-*"), out.glob("*/.partial-*"):  # left by a killed run
            for path in folder:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        manifest = read_json(out / "manifest.json") if (out / "manifest.json").exists() else {}
        files: dict[str, list[str]] = manifest.get("files", {})
        if "lexicon" in job.inputs:
            written += _publish_lexicon(job, out)
        folders = dict(job.inputs.get("copied", {}))
        if "rendered" in job.inputs:
            folders |= {path.name: path for path in sorted((job.inputs["rendered"] / "files").iterdir())}
        for name, source in folders.items():
            names = [f"{name}/{file}" for file in file_sizes(source) if file != DONE]
            for file in names:
                with atomic(out / file) as partial:
                    shutil.copyfile(source / file.partition("/")[2], partial)
            for outdated in set(files.get(name, ())) - set(names):
                (out / outdated).unlink(missing_ok=True)
            files[name] = names
            written += names
        if "rendered" in job.inputs:
            from parapivot.experiments.rendering.render import gather_claims

            gather_claims(out)
        _write_resources([job.cache / step for step in job.settings["steps"]], out / "resources.tsv")
        versions = {name: version for name in _PACKAGES for version in _version(name)}
        write_json(
            out / "manifest.json",
            {
                "program": "parapivot",  # by which a later run knows the folder for ours
                "versions": {"python": platform.python_version()} | versions,
                "target": job.settings["target"],
                "seed": job.settings["config"]["seed"],
                "config": job.settings["config"],
                "inputs": job.settings["checksums"],
                "files": files,
            },
        )
    write_json(job.out / "files.json", file_states(out, written))


def _version(package: str) -> list[str]:
    return [found.version for found in metadata.distributions(name=package)][:1]


def _publish_lexicon(job: Job, out: Path) -> list[str]:
    """The tables go beside the old ones, and replacing the description switches over in one step."""
    source, evidence = job.inputs["lexicon"], job.inputs["evidence"]
    folder = out / "lexicon" / job.out.stem
    folder.mkdir(parents=True, exist_ok=True)

    def keep(path: Path) -> str:
        name = (
            f"{path.parent.name}-{path.name}"
            if path.is_relative_to(job.cache)
            else f"files/{path.parent.name}-{path.name}"
        )
        for file in [path] if path.is_file() else [inner for inner in path.rglob("*") if inner.is_file()]:
            if file.name != DONE and file.parent.name != "pivot":
                _link(file, folder / name / file.relative_to(path), share=path.is_relative_to(job.cache))
        return name

    for name in ("entries.parquet", "phrases.parquet"):
        _link(source / name, folder / name)
    if "signatures" in evidence:
        _link(evidence["signatures"] / "signatures.parquet", folder / "signatures.parquet")
    corpora = job.inputs["corpora"]
    description = {
        "format_version": FORMAT_VERSION,
        "folder": folder.relative_to(out).as_posix(),
        **job.settings["description"],
        "corpora": [_summary(corpus) for corpus in corpora],
        "inputs": map_leaves(keep, {name: evidence[name] for name in _KEPT if name in evidence}),
        "segments": [keep(corpus["segments"]) for corpus in corpora],
    }
    sizes = file_sizes(folder)
    write_json(out / DESCRIPTION, description | {"files": sizes})
    for old in set(folder.parent.iterdir()) - {folder}:
        if len(old.name) == len(folder.name) and old.is_dir():
            shutil.rmtree(old)
    return [DESCRIPTION, *(f"{description['folder']}/{name}" for name in sizes)]


def _link(source: Path, destination: Path, share: bool = True) -> None:
    """A hard link costs no space, and outlives the cache. The user's own files may change, so are copied."""
    if destination.exists() and destination.samefile(source):
        return
    with atomic(destination) as partial:
        if share and source.stat().st_dev == destination.parent.stat().st_dev:
            with suppress(OSError):  # some file systems have no hard links
                os.link(source, partial)
        if not partial.exists():
            shutil.copyfile(source, partial)


def _summary(corpus: dict[str, Any]) -> dict[str, Any]:
    summary, skipped = read_json(corpus["segments"] / "summary.json"), Counter[str]()
    for shard in corpus["tokens"]:
        skipped.update(read_json(shard / "skipped.json"))
    return {
        "read": summary["pairs"] + sum(summary["dropped"].values()),
        "used": summary["pairs"] - skipped.total(),
        "skipped": dict(+(skipped + Counter(summary["dropped"]))),
        "warnings": summary["warnings"],
    }


def _write_resources(steps: list[Path], path: Path) -> None:
    """Each rule's time, summed over its jobs, and the most memory that one of them held."""
    usage: dict[str, list[dict[str, float]]] = {}
    for step in steps:
        if (step / DONE).exists():  # a finished stage's shards may have been deleted to save space
            usage.setdefault(step.parent.name, []).append(read_json(step / DONE))
    rows = [
        f"{rule}\t{len(jobs)}\t{max(job['threads'] for job in jobs)}\t"
        f"{sum(job['seconds'] for job in jobs):.0f}\t{max(job['peak_mb'] for job in jobs)}\n"
        for rule, jobs in usage.items()
    ]
    with atomic(path) as partial:
        partial.write_text("rule\tjobs\tthreads\tseconds\tpeak_mb\n" + "".join(rows), encoding="utf-8")
