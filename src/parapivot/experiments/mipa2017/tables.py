"""The workflow's step for MIPA's rankings, correlations and examples."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from parapivot.experiments.mipa2017.comparisons import RIVALS, comparison, comparisons, mipa_is_best
from parapivot.experiments.mipa2017.lists import top_lists
from parapivot.experiments.statistics.bootstrap import Estimate, Resampling
from parapivot.experiments.statistics.ranking import judged_lists, ranked, retrieval
from parapivot.experiments.statistics.results import ABOVE_ZERO, BELOW_ZERO, claim, judgments_name, write_table
from parapivot.scores.lists import PairScorer
from parapivot.scores.sources import Scoring, Sources

Tables = defaultdict[str, list[dict[str, Any]]]
_KS = [*range(1, 11), 15, 20, 30, 50, 100]
_SCORE_BINS = 20


def mipa_tables(
    sources: Sources,
    rated_pairs: Path,
    rated_lists: Path,
    scoring: Scoring,
    correct: float,
    words: list[str],
    resampling: Resampling,
    out: Path,
    threads: int,
) -> None:
    scorer = PairScorer(sources, scoring, threads)
    tables: Tables = defaultdict(list)
    pairs, lists = _rated_words(scorer, rated_pairs), _rated_words(scorer, rated_lists)
    examples = [word.lower() for word in words]
    full = top_lists(scorer, [*lists["phrase"], *examples], _KS[-1])
    ratings = lists.groupby(["phrase", "candidate"], as_index=False)["rating"].mean()
    full = full.merge(ratings, how="left").assign(correct=lambda rows: rows["rating"] >= correct)

    _ranking(lists, full, scoring.methods, correct, resampling, tables)
    _correlation(pairs, scoring, correct, resampling, tables)
    shown = full[full["phrase"].isin(examples) & (full["rank"] <= 10)]
    marks = np.select([shown["rating"].isna(), shown["correct"]], ["unjudged", "correct"], "wrong")
    columns = ["phrase", "method", "rank", "candidate", "score", "occurrences", "rating", "judged"]
    tables["examples"] = shown.assign(judged=marks).sort_values("phrase", kind="stable")[columns].to_dict("records")
    for name, rows in tables.items():
        write_table(out / f"{name}.tsv", rows)


def _rated_words(scorer: PairScorer, judgments: Path) -> pd.DataFrame:
    rated = pd.read_parquet(judgments / "judgments.parquet")
    words = rated[~(rated["phrase"] + rated["candidate"]).str.contains(" ") & (rated["aspect"] == "meaning")]
    return scorer.scored(words, scorer.scoring.methods, over="words")


def _ranking(
    rated: pd.DataFrame, full: pd.DataFrame, methods: list[str], correct: float, resampling: Resampling, tables: Tables
) -> None:
    name = judgments_name(rated)
    judged, correct_counts = judged_lists(rated, correct)
    # A pair with no shared pivot is nobody's candidate, though `cos` could score it.
    judged = judged.assign(**{method: judged[method].where(judged["bip"].notna()) for method in methods})
    queries = correct_counts.index
    bootstrap = resampling.over(queries)
    support = {"queries": len(queries), "dropped_queries": rated["phrase"].nunique() - len(queries)}
    countings = {
        "judged only": {method: ranked(judged, method, ["phrase"]) for method in methods},
        "full list": {method: full[full["method"] == method] for method in methods},
    }
    for counting, lists in countings.items():
        for k in _KS:
            values = {method: retrieval(lists[method], correct_counts, k) for method in methods}
            heading = {"judgments": name, "counting": counting, "k": k}
            for metric in ("mrr", "map", "coverage"):
                means = {method: bootstrap.mean(values[method][metric], queries) for method in methods}
                tables["ranking"] += [
                    {**heading, "metric": metric, "method": method, **mean.columns("value"), **support}
                    for method, mean in means.items()
                ]
                title = f"{metric.upper() if metric != 'coverage' else metric}@{k} ({counting})"
                if metric == "mrr":
                    gain = means["bip_kn"] - means["bip"]
                    tables["smoothing"] += [
                        {**heading, "method": "bip", **means["bip"].columns("mrr"), **support},
                        {
                            **heading,
                            "method": "bip_kn",
                            **means["bip_kn"].columns("mrr"),
                            **support,
                            **gain.columns("gain", "gain_"),
                        },
                    ]
                    if k == 10:
                        tables["claims"].append(claim(f"Kneser-Ney smoothing raises {title}", name, gain, ABOVE_ZERO))
                    if k == 1 and counting == "full list":
                        text = f"pmi is less accurate than ppdb at the top: {title}"
                        tables["claims"].append(claim(text, name, means["pmi"] - means["ppdb"], BELOW_ZERO))
                if k == 10:
                    tables["comparisons"] += comparisons(title, means)
                    tables["claims"] += mipa_is_best(title, name, means) if metric != "coverage" else []

    def frequency(method: str) -> Estimate:
        top = full[(full["method"] == method) & (full["rank"] <= 10) & full["phrase"].isin(queries)]
        return bootstrap.mean(np.log10(top["occurrences"].clip(lower=1)), top["phrase"])

    for text, first, second in [
        ("pmi's top 10 are rarer words than ppdb's (log10 count)", "pmi", "ppdb"),
        ("pmi's top 10 are rarer words than mipa's (log10 count)", "pmi", "mipa"),
    ]:
        tables["claims"].append(claim(text, name, frequency(first) - frequency(second), BELOW_ZERO))


def _correlation(rated: pd.DataFrame, scoring: Scoring, correct: float, resampling: Resampling, tables: Tables) -> None:
    """On the word pairs that all the slides' methods score; a method of one's own may narrow its own rows."""
    name, common = judgments_name(rated), rated.dropna(subset=[*RIVALS, "mipa"])
    bootstrap = resampling.over(common["phrase"])

    def spearman(method: str, pairs: pd.DataFrame) -> Estimate:
        return bootstrap.spearman(pairs[method], pairs["rating"], pairs["phrase"])

    estimates: dict[str, Estimate] = {}
    false_positives: dict[str, Estimate] = {}
    for method in scoring.methods:
        if (pairs := common.dropna(subset=method)).empty:
            continue
        estimate = spearman(method, pairs)
        if method in scoring.scorers:
            tables["comparisons"] += [
                comparison("Spearman", method, other, estimate - spearman(other, pairs)) for other in estimates
            ]
        else:
            estimates[method] = estimate
            if method == "mipa":
                tables["comparisons"] += comparisons("Spearman", estimates)
        best = pairs[pairs[method] >= pairs[method].quantile(0.8)]
        false_positives[method] = bootstrap.mean(best["rating"] < correct, best["phrase"])
        tables["correlation"].append(
            {
                "judgments": name,
                "method": method,
                **estimate.columns("spearman"),
                "pairs": len(pairs),
                "of_pairs": len(rated),
            }
            | false_positives[method].columns("wrong_in_top_fifth", "wrong_")
            | {"negative_share": (pairs[method] < 0).mean()}
        )
        scores = np.log10(pairs[method]) if method in ("bip", "bip_kn") else pairs[method]
        counts, edges, rating_edges = np.histogram2d(
            scores, pairs["rating"], [_SCORE_BINS, np.linspace(1, 5.5, 10) - 0.25]
        )
        tables["density"] += [
            {
                "method": method,
                "score_from": edges[i],
                "score_to": edges[i + 1],
                "rating": rating_edges[j] + 0.25,
                "pairs": count,
            }
            for (i, j), count in np.ndenumerate(counts)
        ]
    if "mipa" in estimates:
        tables["claims"] += mipa_is_best("Spearman", name, estimates)
        text = "mipa has fewer false positives than bip: the share of wrong pairs in the best-scored fifth"
        tables["claims"].append(claim(text, name, false_positives["mipa"] - false_positives["bip"], BELOW_ZERO))
