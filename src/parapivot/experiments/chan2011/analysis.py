"""Tables 3 to 6 and Figure 2, for one aspect of one set of judgments."""

import math
from collections.abc import Iterator
from itertools import pairwise, product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from parapivot.experiments.chan2011 import published
from parapivot.experiments.chan2011.shape import same_shape
from parapivot.experiments.statistics.bootstrap import Estimate, Resampling, sign_test
from parapivot.experiments.statistics.ranking import kendall_taus, ranked
from parapivot.experiments.statistics.results import judgments_name

#: A phrase in a sentence; or a phrase, where the ratings have no sentence.
GROUP = ["phrase", "sentence"]
Row = dict[str, Any]


class Pool(NamedTuple):
    """A bilingual method with its candidates, which other methods rerank."""

    name: str
    score: str
    pairs: pd.DataFrame

    def reranked_name(self, reranker: str) -> str:
        return f"{self.name.removesuffix('*')}-{reranker}{'*' * self.name.endswith('*')}"


class TableSettings(NamedTuple):
    own_methods: list[str]
    bip_bins: list[float]
    monods_bins: list[float]
    bip_thresholds: list[float]
    monods_thresholds: list[float]


class Analysis:
    """Each table's estimates stay in `estimates`, by table, method and cell, for the claims."""

    def __init__(self, rated: pd.DataFrame, settings: TableSettings, resampling: Resampling) -> None:
        rated = rated.assign(shape=same_shape(rated))
        self.rated, self.settings, self.aspect = rated, settings, rated["aspect"].iloc[0]
        self.heading = {"judgments": judgments_name(rated), "aspect": self.aspect}
        self.bootstrap = resampling.over(rated["phrase"])
        self.estimates: dict[tuple[Any, ...], Estimate] = {}
        self.on_five_points = rated["rating"].min() >= 1  # or else they are shares of votes
        self.rerankers = {"MonoDS": "monods"} | {name: name for name in settings.own_methods}
        if "monods_outside" in rated:
            self.rerankers["MonoDS(outside)"] = "monods_outside"
        self.pools = [Pool("BiP", "bip", rated[rated["in_bip"]])]
        if "syntbip" in rated:
            syntactic = rated[rated["in_syntbip"]]
            matched = syntactic.dropna(subset="syntbip_matched")
            # The starred rows rank all of SyntBiP's candidates, in the groups where matching has a tau.
            has_tau = kendall_taus(matched.dropna(subset="monods"), "syntbip_matched", GROUP).dropna().index
            starred = syntactic[pd.MultiIndex.from_frame(syntactic[GROUP]).isin(has_tau)]
            self.pools += [Pool("SyntBiP", "syntbip", syntactic), Pool("SyntBiP-matched", "syntbip_matched", matched)]
            self.pools.append(Pool("SyntBiP*", "syntbip", starred))

    def _comparisons(self, pools: list[Pool]) -> Iterator[tuple[Pool, str, str, pd.DataFrame]]:
        """Each method's name and column, with the pairs that it and its pool's own method both score.

        The bilingual method's own row is on the pairs that it shares with MonoDS, as in the paper.
        """
        for pool in pools:
            methods = [(pool.name, pool.score, "monods")]
            methods += [(pool.reranked_name(name), column, column) for name, column in self.rerankers.items()]
            for name, column, required in methods:
                if len(pairs := pool.pairs.dropna(subset=required)):
                    yield pool, name, column, pairs

    def _mean(self, by_group: pd.Series) -> Estimate:
        return self.bootstrap.mean(by_group, by_group.index.get_level_values("phrase"))

    def _published(self, table: dict, key: object) -> float:
        return published.value(table, key, self.aspect) if self.on_five_points else math.nan

    def table3(self) -> Iterator[Row]:
        groups = self.rated.groupby(GROUP).ngroups
        bip_pool = self.pools[0]
        baseline = bip_pool, "BiP-Shape", "shape", bip_pool.pairs.dropna(subset="monods")
        for pool, name, column, pairs in *self._comparisons(self.pools), baseline:
            other = "monods" if name == pool.name else pool.score
            all_taus = pd.DataFrame(
                {key: kendall_taus(pairs, c, GROUP) for key, c in (("own", column), ("other", other))}
            )
            if (taus := all_taus.dropna()).empty:
                continue
            tau = self.estimates["tau", name] = self._mean(taus["own"])
            row = {**self.heading, "method": name, **tau.columns("tau")}
            row |= {"published": published.value(published.TABLE3, name, self.aspect)}
            row |= {"pairs": pd.MultiIndex.from_frame(pairs[GROUP]).isin(taus.index).sum(), "of_pairs": len(self.rated)}
            row |= {"groups": len(taus), "undefined_groups": len(all_taus) - len(taus), "of_groups": groups}
            if name != pool.name:
                gains = taus["own"] - taus["other"]
                gain = self.estimates["tau gain", name] = self._mean(gains)
                test = sign_test(gains.groupby("phrase").mean())
                mark = "‡" if test["p"] <= 0.01 else "†" if test["p"] <= 0.05 else ""
                row |= {**gain.columns("gain", "gain_"), **test, "mark": mark}
            if column == "shape" and len(leads := (kendall_taus(pairs, "monods", GROUP) - taus["own"]).dropna()):
                self.estimates["tau lead", name] = self._mean(leads)
            yield row

    def _mean_rating(self, key: tuple[Any, ...], pairs: pd.DataFrame) -> Row:
        mean = self.estimates[key] = self.bootstrap.mean(pairs["rating"], pairs["phrase"])
        return {**mean.columns("rating"), "pairs": len(pairs), "phrases": pairs["phrase"].nunique()}

    def table4(self) -> Iterator[Row]:
        for _, name, column, pairs in self._comparisons(self.pools[:1]):
            edges = self.settings.bip_bins if column == "bip" else self.settings.monods_bins
            if column in self.settings.own_methods:  # its scale is unknown, so its bins are deciles
                edges = pairs[column].quantile(np.linspace(1, 0.1, 10))
            for number, (upper, lower) in enumerate(pairwise([*sorted(set(edges), reverse=True), -math.inf])):
                inside = pairs[pairs[column].between(lower, upper, inclusive="right")]
                row = {**self.heading, "method": name, "above": lower, "up_to": upper}
                row |= self._mean_rating(("bin", name, number), inside)
                yield row | {"published": self._published(published.TABLE4, (name, upper, lower))}

    def table5(self) -> Iterator[Row]:
        for pool, name, column, pairs in self._comparisons(self.pools[:1]):
            thresholds = self.settings.monods_thresholds if name != pool.name else []
            if column in self.settings.own_methods:
                thresholds = pairs[column].quantile([0.9, 0.8, 0.7])
            for number, (own, bip) in enumerate(product(thresholds, self.settings.bip_thresholds)):
                row = {**self.heading, "method": name, "threshold": own, "bip_threshold": bip}
                row |= self._mean_rating(("joint", name, number), pairs[(pairs[column] >= own) & (pairs["bip"] >= bip)])
                yield row | {"published": self._published(published.TABLE5, (name, own, bip))}

    def _top_k(self, statistic: str, ks: list[int]) -> Iterator[Row]:
        for pool, name, column, pairs in self._comparisons(self.pools[:2]):
            lists, own_lists = ranked(pairs, column, GROUP), ranked(pairs, pool.score, GROUP)
            for k in ks:
                values, pool_values = (
                    table[table["rank"] <= k].groupby(GROUP)["rating"].agg(statistic) for table in (lists, own_lists)
                )
                mean = self.estimates[statistic, name, k] = self._mean(values)
                row = {**self.heading, "method": name, "k": k, **mean.columns("rating"), "groups": len(values)}
                if name != pool.name:
                    gain = self.estimates[f"{statistic} gain", name, k] = self._mean(values - pool_values)
                    row |= gain.columns("gain", "gain_")
                yield row

    def table6(self) -> Iterator[Row]:
        for row in self._top_k("max", [1, 3, 5, 10]):
            yield row | {"published": self._published(published.TABLE6, (row["method"], row["k"]))}

    def figure2(self) -> Iterator[Row]:
        return self._top_k("mean", list(range(1, 11)))

    def disagreements(self, each_way: int = 2, smallest_pool: int = 10) -> Iterator[Row]:
        """The pairs whose rank by a method differs most from the judges', as a share of their pool."""
        for _, name, column, pairs in self._comparisons(self.pools[:2]):
            groups = pairs.groupby(GROUP)
            pairs = pairs.assign(
                pool=groups["rating"].transform("size"),
                judges_rank=groups["rating"].rank(ascending=False),
                method_rank=groups[column].rank(ascending=False),
            ).query(f"pool >= {smallest_pool}")
            pairs = pairs.assign(gap=(pairs["judges_rank"] - pairs["method_rank"]) / pairs["pool"])
            pairs = pairs.sort_values(["gap", "phrase", "candidate"]).drop_duplicates(["phrase", "candidate"])
            for error, rows in (("overrated", pairs[::-1][:each_way]), ("underrated", pairs[:each_way])):
                for row in rows[["phrase", "candidate", "pool", "judges_rank", "method_rank"]].to_dict("records"):
                    yield {**self.heading, "method": name, "error": error, **row}
