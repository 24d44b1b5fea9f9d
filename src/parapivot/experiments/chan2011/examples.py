"""The workflow's step for the results that go back to the tables and the corpus."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from parapivot.core.config import Examples, Phrases
from parapivot.corpus.tokenise.rules import normalise
from parapivot.experiments.chan2011 import published
from parapivot.experiments.chan2011.antonyms import antonym_rates
from parapivot.experiments.chan2011.lsh_error import lsh_error
from parapivot.experiments.chan2011.pivot_picture import pivot_picture
from parapivot.experiments.statistics.bootstrap import Resampling
from parapivot.experiments.statistics.ranking import ranked
from parapivot.experiments.statistics.results import write_table
from parapivot.scores.lists import PairScorer
from parapivot.scores.scoring import score
from parapivot.scores.sources import Scoring, Sources

_SHOWN = 10
#: The candidates that MonoDS reranks. Unpruned, a phrase that is once linked to *de* has 280,000.
_POOL = 100


def chan_examples(
    sources: Sources,
    scores: Path,
    tokens: list[Path],
    links: list[Path],
    antonyms: Path | None,
    scoring: Scoring,
    examples: Examples,
    extraction: Phrases,
    resampling: Resampling,
    out: Path,
    threads: int,
) -> None:
    scorer = PairScorer(sources, scoring, threads)
    first, second, pictured, *inserted = (
        normalise(phrase, scoring.language, scoring.tokenized)
        for phrase in (examples.table1, examples.table2, examples.figure1, *examples.inserted)
    )
    phrases = sorted({first, second, pictured, *(row[0] for row in published.TABLE7)})
    pools = [method for method in ("bip", "syntbip") if method in scoring.methods]
    parts = [scorer.candidate_lists(phrases, method, _POOL).assign(pool=method) for method in pools]
    parts.append(pd.DataFrame({"phrase": second, "candidate": inserted, "pool": "bip"}, dtype=str))
    lists = pd.concat(parts, ignore_index=True).drop_duplicates()
    pairs = scorer.pairs(lists)
    lists = lists.assign(**score(pairs, scoring.methods), support=pairs.pivoted.support, pivot=pairs.pivoted.top_pivot)

    write_table(out / "table1.tsv", _top_lists(lists, first, [], scoring.methods))
    write_table(out / "table2.tsv", _top_lists(lists, second, inserted, [m for m in scoring.methods if m != "syntbip"]))
    pivoted = lists[lists["pool"] == "bip"].dropna(subset="bip")
    write_table(out / "table7.tsv", _papers_pairs(pivoted))
    shards = list(zip(tokens, links, strict=True))
    write_table(out / "figure1.tsv", pivot_picture(pivoted, [pictured, first], sources.phrases, shards, extraction))
    write_table(out / "lsh_error.tsv", lsh_error(scorer, scores, resampling))
    if antonyms:
        rates, pool_rates, claims = antonym_rates(scorer, antonyms, resampling)
        write_table(out / "antonym_pools.tsv", pool_rates)
        write_table(out / "antonyms.tsv", rates)
        write_table(out / "claims.tsv", claims)


def _top_lists(lists: pd.DataFrame, phrase: str, inserted: list[str], methods: list[str]) -> Iterator[dict[str, Any]]:
    """Each method's best candidates, and the inserted ones wherever they land."""
    lists = lists[lists["phrase"] == phrase]
    pools = {"BiP": lists[lists["pool"] == "bip"]}
    if "syntbip" in methods:
        pools["SyntBiP"] = lists[lists["pool"] == "syntbip"]
    rerankers = {"MonoDS" if name == "monods" else name: name for name in methods if name not in ("bip", "syntbip")}
    for pool, candidates in pools.items():
        for name, column in ({pool: pool.lower()} | {f"{pool}-{name}": c for name, c in rerankers.items()}).items():
            scored = ranked(candidates.dropna(subset=column), column, ["phrase"])
            for row in scored[(scored["rank"] <= _SHOWN) | scored["candidate"].isin(inserted)].to_dict("records"):
                yield {
                    "phrase": phrase,
                    "method": name,
                    "rank": row["rank"],
                    "paraphrase": row["candidate"],
                    "score": row[column],
                    "published": published.LISTS.get(phrase, {}).get(name, {}).get(row["candidate"]),
                    "support": row["support"],
                    "candidates": len(scored),
                } | ({"inserted": row["candidate"] in inserted} if inserted else {})


def _papers_pairs(lists: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """Our ranks are empty where the pair is not among our candidates."""
    ranks = lists.set_index(["phrase", "candidate"]).groupby("phrase")[["bip", "monods"]].rank(ascending=False)
    for phrase, paraphrase, pool, bip, monods in published.TABLE7:
        ours = ranks.reindex([(phrase, paraphrase)]).iloc[0]
        yield {
            "phrase": phrase,
            "paraphrase": paraphrase,
            "pool": (lists["phrase"] == phrase).sum(),
            "bip_rank": ours["bip"],
            "monods_rank": ours["monods"],
            "published_pool": pool,
            "published_bip_rank": bip,
            "published_monods_rank": monods,
        }
