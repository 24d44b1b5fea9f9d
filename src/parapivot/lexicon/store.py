"""The workflow's step that assembles a whole lexicon: entries, profile, all that `score` reads, and a description."""

import shutil
from collections import Counter
from pathlib import Path
from typing import Any

from parapivot.core.nesting import map_leaves
from parapivot.core.step_files import STEP_RECORD, borrow, file_names
from parapivot.core.storage import read_json
from parapivot.corpus.bitext_folders import BitextFolders
from parapivot.lexicon.description import dictionary_summary, write_description
from parapivot.lexicon.layout import PROFILE
from parapivot.profile import VERSION
from parapivot.scores.sources import Sources


def store_lexicon(
    entries: Path,
    profile: Path,
    signatures: Path | None,
    sources: Sources,
    bitexts: list[BitextFolders],
    checks: list[Path],
    description: dict[str, Any],
    unread: dict[str, list[str]],
    out: Path,
) -> None:
    """The tables' folder is named by the step's key, so a new lexicon can be put beside one that is in use."""
    folder = f"lexicon/{out.stem}"
    tables = out / folder
    numbers: dict[Path, int] = {}  # of the files from outside, several of which may have one name

    def keep(source: Path) -> str:
        if (source / STEP_RECORD).exists():
            _borrow_step(
                source, tables / (name := PROFILE if source == profile else f"{source.parent.name}-{source.name}")
            )
            return name
        name = f"files/{numbers.setdefault(source, len(numbers) + 1)}-{source.name}"
        for file in [""] if source.is_file() else file_names(source):
            (tables / name / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / file, tables / name / file)
        return name

    for file in ("entries.parquet", "phrases.parquet"):
        borrow(entries / file, tables / file)
    if signatures:
        borrow(signatures / "signatures.parquet", tables / "signatures.parquet")
    keep(profile)
    content = {
        **description,
        **read_json(entries / "limits.json"),
        **dictionary_summary(sources.dictionary),
        "profile_version": VERSION,
        "unread": unread,
        "corpora": [_summary(bitext, check) for bitext, check in zip(bitexts, checks, strict=True)],
        "inputs": map_leaves(keep, sources.model_dump(exclude_unset=True)),
        "segments": [keep(bitext.segments) for bitext in bitexts],
    }
    write_description(out, folder, content)


def _borrow_step(step: Path, destination: Path) -> None:
    for file in read_json(step / STEP_RECORD)["checksums"]:
        is_needless = step.parent.name == "tokenise_bitext" and file.startswith("pivot/")
        if not is_needless and not (destination / file).exists():
            borrow(step / file, destination / file)


def _summary(bitext: BitextFolders, check: Path) -> dict[str, Any]:
    read, skipped = read_json(bitext.segments / "summary.json"), Counter[str]()
    for shard in bitext.tokens:
        skipped.update(read_json(shard / "skipped.json"))
    return {
        "read": read["pairs"] + sum(read["dropped"].values()),
        "used": read["pairs"] - skipped.total(),
        "skipped": dict(+(skipped + Counter(read["dropped"]))),
        "warnings": read_json(check / "warnings.json"),
    }
