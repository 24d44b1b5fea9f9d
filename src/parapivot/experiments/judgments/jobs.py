"""The workflow's steps that bring one set of ratings into the common schema."""

from pathlib import Path

import pandas as pd

from parapivot.core.errors import ParapivotError
from parapivot.core.text import Text
from parapivot.corpus.bitext_folders import BitextFolders
from parapivot.corpus.parse import dependencies
from parapivot.corpus.parse.constituents import from_dependencies
from parapivot.corpus.parse.labels import SpanLabels
from parapivot.corpus.tokenise.corpus import normalise_all
from parapivot.experiments.judgments.public import read_ppdb, read_substitutions, read_swords
from parapivot.experiments.study.agreement import agreement
from parapivot.experiments.study.sample import read_sample
from parapivot.experiments.study.sentences import locate_items
from parapivot.experiments.study.sheets import read_sheets

#: `rater` is human, model or synthetic. `sentence` names the context, `start` and `end` are the span's
#: tokens in it, and `label` is its syntactic label; all are empty or 0 for a rating out of context.
#: `sampled` marks a study whose candidates were the methods' own top lists.
SCHEMA = [
    "set",
    "rater",
    "item",
    "phrase",
    "candidate",
    "sentence",
    "start",
    "end",
    "label",
    "sampled",
    "aspect",
    "rating",
]
_READERS = {"swords": read_swords, "substitution-judgments": read_substitutions}
_DEFAULTS = {"sentence": "", "start": 0, "end": 0, "label": "", "sampled": False, "aspect": "meaning"}


def read_public_ratings(
    file: Path,
    dataset: str,
    name: str,
    rater: str,
    language: str,
    tokenized: bool,
    parser: dependencies.Parser | None,
    out: Path,
    parse_store: Path,
) -> None:
    ratings = _READERS.get(dataset, read_ppdb)(file)
    if parser:
        ratings = _labelled(ratings, parser, parse_store)
    for column in ("phrase", "candidate"):
        ratings[column] = normalise_all(ratings[column].tolist(), language, tokenized)
    _write(ratings, name, rater, out)


def _write(ratings: pd.DataFrame, name: str, rater: str, out: Path) -> None:
    ratings = ratings.assign(**{column: value for column, value in _DEFAULTS.items() if column not in ratings})
    ratings.assign(set=name, rater=rater)[SCHEMA].to_parquet(out / "judgments.parquet")


def _labelled(ratings: pd.DataFrame, parser: dependencies.Parser, parse_store: Path) -> pd.DataFrame:
    targets = ratings.drop_duplicates("sentence")
    text, lengths = (Text.from_lists(targets["tokens"].tolist()), (targets["end"] - targets["start"]).to_numpy())
    parses = dependencies.parse(text, parser, parse_store)
    span_labels = SpanLabels(from_dependencies(parses, text.offsets), text.offsets, int(lengths.max()))
    labels = span_labels.of(text.offsets[:-1] + targets["start"].to_numpy(), lengths).to_pylist()
    return ratings.assign(label=ratings["sentence"].map(dict(zip(targets["sentence"], labels, strict=True))))


def read_study(
    sample: Path, sheets: list[Path], bitexts: list[BitextFolders], name: str, rater: str, out: Path
) -> None:
    if not sheets:
        raise ParapivotError(
            "has no filled `sheets`.", "Write them with the target `sheets`, and list them once filled.", path=sample
        )
    items, found = read_sample(sample), locate_items(sample, bitexts)
    ratings = read_sheets(sheets, {item.item for item in items})
    named = {"judgments": name, "rater": rater}
    agreement(ratings).assign(**named).to_parquet(out / "agreement.parquet")
    counts = {
        "sentences": len({item.sentence_hash for item in items}),
        "sentences_found": found["sentence_hash"].nunique(),
        "items": len(items),
        "items_found": len(found),
        "items_rated": int(found["item"].isin(ratings["item"]).sum()),
    }
    pd.DataFrame([named | counts]).to_parquet(out / "found.parquet")
    means = ratings.groupby(["item", "aspect"], as_index=False)["rating"].mean()
    _write(found.rename(columns={"sentence_hash": "sentence"}).merge(means).assign(sampled=True), name, rater, out)
