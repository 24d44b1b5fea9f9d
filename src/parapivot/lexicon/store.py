"""The workflow's step that assembles a lexicon: its entries, all that `score` reads, and its description."""

from collections import Counter
from pathlib import Path
from typing import Any

from parapivot.core.hard_links import link_or_copy
from parapivot.core.nesting import map_leaves
from parapivot.core.storage import STEP_RECORD, read_json
from parapivot.corpus.bitext_folders import BitextFolders
from parapivot.lexicon.description import write_description
from parapivot.lexicon.layout import file_sizes
from parapivot.scores.sources import Sources


def store_lexicon(
    entries: Path,
    signatures: Path | None,
    sources: Sources,
    bitexts: list[BitextFolders],
    checks: list[Path],
    description: dict[str, Any],
    out: Path,
) -> None:
    """The tables' folder is named by the step's key, so a new lexicon can be put beside one that is in use."""
    folder = f"lexicon/{out.stem}"
    numbers: dict[Path, int] = {}  # of the files from outside, several of which may have one name

    def keep(source: Path) -> str:
        name = f"{source.parent.name}-{source.name}"
        if not (source / STEP_RECORD).exists():
            name = f"files/{numbers.setdefault(source, len(numbers) + 1)}-{source.name}"
        files = [""] if source.is_file() else file_sizes(source)
        for file in files:
            is_needless = source.parent.name == "tokenise_bitext" and file.startswith("pivot/")
            if file != STEP_RECORD and not is_needless and not (out / folder / name / file).exists():
                link_or_copy(source / file, out / folder / name / file)
        return name

    for file in ("entries.parquet", "phrases.parquet"):
        link_or_copy(entries / file, out / folder / file)
    if signatures:
        link_or_copy(signatures / "signatures.parquet", out / folder / "signatures.parquet")
    content = {
        **description,
        **read_json(entries / "limits.json"),
        "corpora": [_summary(bitext, check) for bitext, check in zip(bitexts, checks, strict=True)],
        "inputs": map_leaves(keep, sources.model_dump(exclude_unset=True)),
        "segments": [keep(bitext.segments) for bitext in bitexts],
    }
    write_description(out, folder, content)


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
