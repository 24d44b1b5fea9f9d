"""The workflow's step that brings one set of ratings into the common schema."""

import pandas as pd

from parapivot.core.errors import ParapivotError
from parapivot.core.job import Job
from parapivot.core.text import Text
from parapivot.corpus.parse import dependencies
from parapivot.corpus.parse.constituents import from_dependencies
from parapivot.corpus.parse.labels import SpanLabels
from parapivot.corpus.tokenise.corpus import normalise_all
from parapivot.experiments.judgments.public import read_ppdb, read_swords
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
_DEFAULTS = {"sentence": "", "start": 0, "end": 0, "label": "", "sampled": False, "aspect": "meaning"}


def read_judgments(job: Job) -> None:
    settings = job.settings
    if settings["format"] == "study":
        ratings = _study(job)
    else:
        ratings = read_ppdb(job.inputs["file"]) if settings["format"] == "ppdb" else _swords(job)
        for column in ("phrase", "candidate"):
            ratings[column] = normalise_all(ratings[column].tolist(), settings["language"], settings["tokenized"])
    ratings = ratings.assign(**{name: value for name, value in _DEFAULTS.items() if name not in ratings})
    ratings.assign(set=settings["set"], rater=settings["rater"])[SCHEMA].to_parquet(job.out / "judgments.parquet")


def _swords(job: Job) -> pd.DataFrame:
    ratings = read_swords(job.inputs["file"])
    if "model" not in job.settings:
        return ratings
    targets = ratings.drop_duplicates("sentence")
    text, lengths = (Text.from_lists(targets["tokens"].tolist()), (targets["end"] - targets["start"]).to_numpy())
    parses = dependencies.parse(text, job.settings["model"], job.cache / "parses")
    span_labels = SpanLabels(from_dependencies(parses, text.offsets), text.offsets, int(lengths.max()))
    labels = span_labels.of(text.offsets[:-1] + targets["start"].to_numpy(), lengths).to_pylist()
    return ratings.assign(label=ratings["sentence"].map(dict(zip(targets["sentence"], labels, strict=True))))


def _study(job: Job) -> pd.DataFrame:
    sample = job.inputs["sample"]
    if not job.inputs["sheets"]:
        raise ParapivotError(
            "has no filled `sheets`.", "Write them with the target `sheets`, and list them once filled.", path=sample
        )
    items, found = read_sample(sample), locate_items(sample, job.inputs["corpora"])
    ratings = read_sheets(job.inputs["sheets"], {item.item for item in items})
    named = {"judgments": job.settings["set"], "rater": job.settings["rater"]}
    agreement(ratings).assign(**named).to_parquet(job.out / "agreement.parquet")
    counts = {
        "sentences": len({item.sentence_hash for item in items}),
        "sentences_found": found["sentence_hash"].nunique(),
        "items": len(items),
        "items_found": len(found),
        "items_rated": int(found["item"].isin(ratings["item"]).sum()),
    }
    pd.DataFrame([named | counts]).to_parquet(job.out / "found.parquet")
    means = ratings.groupby(["item", "aspect"], as_index=False)["rating"].mean()
    return found.rename(columns={"sentence_hash": "sentence"}).merge(means).assign(sampled=True)
