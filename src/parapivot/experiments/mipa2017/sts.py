"""Sentence similarity by Paraphrase Alignment Similarity (Sultan et al. 2015), with each method's top 10."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.arrays import Floats, Ints, pack, ranges, row_numbers
from parapivot.core.errors import ParapivotError
from parapivot.core.lines import read_lines
from parapivot.core.text import Text
from parapivot.corpus.tokenise.corpus import tokenise
from parapivot.experiments.mipa2017.comparisons import comparisons, mipa_is_best
from parapivot.experiments.mipa2017.lists import top_lists
from parapivot.experiments.statistics.bootstrap import Estimate, Resampling
from parapivot.experiments.statistics.results import ABOVE_ZERO, claim, write_table
from parapivot.scores.lists import PairScorer
from parapivot.scores.sources import Scoring, Sources

_NO_LEXICON = "no lexicon"


def mipa_sts(
    sources: Sources,
    sts: Path,
    scoring: Scoring,
    dropped_words: list[str],
    resampling: Resampling,
    out: Path,
    threads: int,
) -> None:
    gold, language = read_sts(sts), scoring.language
    text = tokenise([*gold["first"], *gold["second"]], language).lowercased()
    if dropped_words:
        kept = ~np.array(pc.is_in(text.vocabulary, pa.array(dropped_words, pa.string())))[text.tokens]
        text = Text(text.vocabulary, text.tokens[kept], np.append(0, kept.cumsum())[text.offsets])
    lists = top_lists(PairScorer(sources, scoring, threads), text.vocabulary.to_pylist(), 10).dropna(subset="score")
    for column in ("phrase", "candidate"):
        lists[column] = pd.Index(text.vocabulary.to_pylist()).get_indexer(lists[column])
    lists = lists[lists["candidate"] >= 0]
    for method in [_NO_LEXICON, *scoring.methods]:
        own = lists[lists["method"] == method]
        gold[method] = alignment_similarity(text, own["phrase"].to_numpy(), own["candidate"].to_numpy())

    bootstrap = resampling.over(gold.index)
    by_set = {
        method: {
            key: bootstrap.pearson(rows[method], rows["gold"], rows.index)
            for key, rows in gold.groupby(["year", "set"])
        }
        for method in [_NO_LEXICON, *scoring.methods]
    }
    rows, estimates = [], {}
    for year, part in [*gold.groupby("year"), ("all", gold)]:
        shares = part.groupby(["year", "set"]).size() / len(part)  # the task's own average: weighted by size
        estimates = {
            method: Estimate(np.sum([sets[key].replicates * share for key, share in shares.items()], axis=0))
            for method, sets in by_set.items()
        }
        rows += [
            {"year": year, "method": name, **r.columns("pearson"), "pairs": len(part)} for name, r in estimates.items()
        ]
    write_table(out / "sts.tsv", rows)
    write_table(out / "sts_comparisons.tsv", comparisons("Pearson, all years", estimates))
    helps = claim("mipa's lexicon beats none in STS", "STS", estimates["mipa"] - estimates[_NO_LEXICON], ABOVE_ZERO)
    write_table(out / "claims.tsv", [*mipa_is_best("STS", "STS", estimates), helps])


def alignment_similarity(text: Text, phrases: Ints, paraphrases: Ints) -> Floats:
    """PAS between sentence i of the text's first half and sentence i of its second.

    That is the share of both sentences' words that have, in the other, the same word or one that the
    lexicon pairs with them, in either direction.
    """
    half, sentences = len(text) // 2, row_numbers(text.offsets)
    others = (sentences + half) % len(text)
    own = np.repeat(np.arange(len(text.tokens)), text.lengths[others])
    words, partners = text.tokens[own], text.tokens[ranges(text.offsets[others], text.lengths[others])]
    lexicon = np.concatenate([pack(phrases, paraphrases), pack(paraphrases, phrases)])
    linked = (words == partners) | pd.Series(pack(words, partners)).isin(lexicon).to_numpy()
    aligned = np.bincount(sentences[np.unique(own[linked])] % half, minlength=half)
    return aligned / (text.lengths[:half] + text.lengths[half:]).clip(min=1)


def read_sts(folder: Path) -> pd.DataFrame:
    """The scored pairs of each year's folder. A blank gold line marks an unscored pair."""
    rows = []
    for path in sorted(folder.glob("*/STS*.input.*.txt")):
        scores = path.with_name(path.name.replace(".input.", ".gs."))
        for number, (pair, gold) in enumerate(zip(read_lines(path), read_lines(scores), strict=False), 1):
            try:
                if gold.strip():
                    first, second = pair.split("\t")[:2]
                    rows.append((path.parent.name, path.name, first, second, float(gold)))
            except ValueError:
                remedy = f"A line holds two sentences with a tab between, and that of {scores.name} a number."
                raise ParapivotError("is not a scored pair.", remedy, path=path, line=number) from None
    if not rows:
        raise ParapivotError("holds no YEAR/STS.input.*.txt with scores.", "See docs/data.md.", path=folder)
    return pd.DataFrame(rows, columns=["year", "set", "first", "second", "gold"])
