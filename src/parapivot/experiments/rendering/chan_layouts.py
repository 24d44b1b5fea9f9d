"""Chan et al.'s tables in the paper's own shape, with ours beside the published."""

import math
from collections.abc import Iterator

import pandas as pd

from parapivot.experiments.chan2011 import published
from parapivot.experiments.rendering.panels import Heading, Panel, counts, grid, in_twos, intervals, numbers, parts

_TABLE3_BREAKS = ("SyntBiP-matched",)


def top_lists(table: pd.DataFrame) -> Iterator[Panel]:
    """Tables 1 and 2: a column for each list, the bilingual methods first."""
    for phrase, rows in parts(table, ["phrase"]):
        inserted = set(rows.loc[rows["inserted"], "paraphrase"]) if "inserted" in rows else set()
        methods = []
        for method, own in sorted(parts(rows, ["method"]), key=lambda part: "-" in part[0]):
            scores = published.LISTS.get(phrase, {}).get(method, {})
            theirs = [f"{_starred(text, inserted)}, {score:.2f}" for text, score in scores.items()]
            methods.append({(method, "ours"): _our_list(own, inserted), (method, "published"): theirs})
        yield from in_twos(phrase, methods)


def _our_list(rows: pd.DataFrame, inserted: set[str]) -> Iterator[str]:
    for place, row in enumerate(rows.to_dict("records"), 1):
        decimals = 3 if abs(row["score"]) < 0.1 else 2
        cell = f"{_starred(row['paraphrase'], inserted)}, {row['score']:.{decimals}f}"
        yield cell if row["rank"] == place else f"{cell} (rank {row['rank']})"


def _starred(paraphrase: str, inserted: set[str]) -> str:
    return f"*{paraphrase}" if paraphrase in inserted else paraphrase


def table3(table: pd.DataFrame) -> Iterator[Panel]:
    """The paper's eight rows, then ours."""
    for judgments, rows in judged_sets(table):
        present = list(rows["method"].unique())
        methods = [name for name in published.TABLE3 if name in present]
        breaks = [len(methods), *(methods.index(name) for name in _TABLE3_BREAKS if name in methods)]
        methods += [name for name in present if name not in methods]
        columns: dict[Heading, pd.Series | list[str]] = {("", "Reranking method"): methods}
        for aspect, own in parts(rows, ["aspect"]):
            own = own.set_index("method").reindex(methods)
            marks = own["mark"].astype(object).fillna("").astype(str) if "mark" in own else ""
            their_marks = [published.TABLE3_MARKS.get(aspect, {}).get(name, "") for name in methods]
            columns[aspect.capitalize(), "ours"] = numbers(own["tau"], 2) + marks + intervals(own, decimals=2)
            columns[aspect.capitalize(), "published"] = numbers(own["published"], 2) + their_marks
            columns[aspect.capitalize(), "groups"] = counts(own["groups"])
        yield Panel.of(judgments, columns, breaks)


def table4(table: pd.DataFrame) -> Iterator[Panel]:
    """Two methods' ranges of scores side by side."""
    for judgments, rows in judged_sets(without_outside_text(table)):
        yield from in_twos(judgments, [_ranges(method, own) for method, own in parts(rows, ["method"])])


def _ranges(method: str, rows: pd.DataFrame) -> dict[Heading, pd.Series]:
    regions = pd.Series(list(map(_region, rows["up_to"], rows["above"])), rows.index)
    ours, theirs = (_by_aspect(rows, name, regions) for name in ("rating", "published"))
    pairs = counts(rows.groupby(regions, sort=False)["pairs"].max())
    aspects = _aspects(rows)
    return {
        (method, "region"): pairs.index.to_series(),
        (method, f"ours, {aspects}"): ours.replace("", "–"),
        (method, "published"): theirs,
        (method, "pairs"): pairs,
    }


def _region(up_to: float, above: float) -> str:
    return f"x ≤ {up_to:.3g}" if above == -math.inf else f"{up_to:.3g} ≥ x > {above:.3g}"


def table5(table: pd.DataFrame) -> Iterator[Panel]:
    """A grid of the two thresholds."""
    for judgments, own in judged_sets(without_outside_text(table)):
        for method, rows in parts(own, ["method"]):
            down, across = (rows[name].map("≥ {:.3g}".format) for name in ("threshold", "bip_threshold"))
            places = down + " " + across
            columns = {("", method): pd.Series(down.unique())}
            for group, cells in {
                f"Ours, {_aspects(rows)}": places.map(_by_aspect(rows, "rating", places)),
                "Published": places.map(_by_aspect(rows, "published", places)),
                "Pairs": counts(rows["pairs"]),
            }.items():
                columns |= {(group, str(name)): column for name, column in grid(cells, down, across).items()}
            yield Panel.of(judgments, columns)


def top_k(table: pd.DataFrame) -> Iterator[Panel]:
    """Table 6, and the numbers of Figure 2: a row for each aspect and K."""
    for judgments, rows in judged_sets(without_outside_text(table)):
        places = rows["aspect"] + rows["k"].astype(str)
        labels = rows.groupby(places, sort=False)[["aspect", "k"]].first()
        starts = ~labels["aspect"].duplicated()
        columns = {("", ""): labels["aspect"].str.capitalize().where(starts, ""), ("", "K"): counts(labels["k"])}
        ours = grid(numbers(rows["rating"], 2), places, rows["method"])
        for method in ours:
            if "published" in rows:
                theirs = grid(numbers(rows["published"], 2), places, rows["method"])
                columns |= {(method, "ours"): ours[method], (method, "published"): theirs[method]}
            else:
                columns["", method] = ours[method]
        yield Panel.of(judgments, columns, [place for place, start in enumerate(starts) if start][1:])


def table7(table: pd.DataFrame) -> Iterator[Panel]:
    judges = pd.DataFrame(published.TABLE7_JUDGES, columns=["paraphrase", "meaning", "grammar"])
    rows = table.merge(judges, how="left")
    twice = rows.duplicated(["phrase", "paraphrase"], keep=False)
    columns = {
        ("", "Phrase"): rows["phrase"].where(~twice, rows["phrase"] + " †"),
        ("", "Paraphrase"): rows["paraphrase"],
        ("Our ranks", "pool"): counts(rows["pool"]),
        ("Our ranks", "BiP"): counts(rows["bip_rank"]).replace("", "–"),
        ("Our ranks", "BiP-MonoDS"): counts(rows["monods_rank"]).replace("", "–"),
        ("Published ranks", "pool"): counts(rows["published_pool"]),
        ("Published ranks", "meaning"): counts(rows["meaning"]),
        ("Published ranks", "grammar"): counts(rows["grammar"]),
        ("Published ranks", "BiP"): counts(rows["published_bip_rank"]),
        ("Published ranks", "BiP-MonoDS"): counts(rows["published_monods_rank"]),
    }
    yield Panel.of("", columns)


def judged_sets(table: pd.DataFrame) -> list[tuple[str, pd.DataFrame]]:
    """First those that rate grammar too, as the paper's did."""
    return sorted(parts(table, ["judgments"]), key=lambda part: -part[1]["aspect"].nunique())


def without_outside_text(table: pd.DataFrame) -> pd.DataFrame:
    return table[~table["method"].str.contains("(outside)", regex=False)]


def _aspects(rows: pd.DataFrame) -> str:
    return " / ".join(aspect[0].upper() for aspect in rows["aspect"].unique())


def _by_aspect(rows: pd.DataFrame, column: str, places: pd.Series) -> pd.Series:
    """Each place's "meaning / grammar", to the paper's one decimal; shares of votes get two."""
    decimals = 2 if rows[column].max() <= 1 else 1
    cells = grid(numbers(rows[column], decimals), places, rows["aspect"])
    return cells.replace("", "–").agg(" / ".join, axis=1).where((cells != "").any(axis=1), "")
