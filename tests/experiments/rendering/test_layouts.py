import math
from itertools import product

import pandas as pd

from parapivot.experiments.rendering.figures import figure2, sts
from parapivot.experiments.rendering.layouts import panels_of
from parapivot.experiments.rendering.sweeps import list_figures, sweep_figures

INTERVAL = {"low": 0.1, "high": 0.4}


def tidy(columns, rows, **constant):
    return pd.DataFrame(rows, columns=columns.split()).assign(**constant)


def test_table_3_has_the_papers_rows_first_and_the_aspects_side_by_side():
    rows = [
        ("words", "meaning", "BiP", 0.5, 0.14, None),
        ("study", "meaning", "BiP-mine", 0.1, None, None),
        ("study", "meaning", "BiP-MonoDS", 0.2, 0.14, None),
        ("study", "grammar", "BiP-MonoDS", 0.3, 0.24, "†"),
    ]
    table = tidy("judgments aspect method tau published mark", rows, groups=1000, **INTERVAL)
    study, words = panels_of("table3", table)
    assert (study.title, words.title, study.spans) == ("study", "words", [("", 1), ("Meaning", 3), ("Grammar", 3)])
    assert study.rows == [
        ["BiP-MonoDS", "0.20 [0.10, 0.40]", "0.14", "1,000", "0.30† [0.10, 0.40]", "0.24‡", "1,000"],
        ["BiP-mine", "0.10 [0.10, 0.40]", "", "1,000", "", "", ""],
    ]


def test_table_4_sets_two_methods_ranges_side_by_side():
    rows = [("BiP", 0.5, 1, 3.14, 3.6, 7), ("BiP", -math.inf, 0.5, None, 2.5, 0), ("BiP-MonoDS", 0.9, 1, 4, 4.4, 2)]
    table = tidy("method above up_to rating published pairs", rows, judgments="study", aspect="meaning")
    assert panels_of("table4", table)[0].rows == [
        ["1 ≥ x > 0.5", "3.1", "3.6", "7", "1 ≥ x > 0.9", "4.0", "4.4", "2"],
        ["x ≤ 0.5", "–", "2.5", "0", "", "", "", ""],
    ]


def test_table_5_is_a_grid():
    cells = product(["meaning", "grammar"], [0.9, 0.8], [0.05, 0.01])
    rows = [(*cell, 2 + number / 10) for number, cell in enumerate(cells)]
    constant = {"judgments": "study", "method": "BiP-MonoDS", "published": math.nan, "pairs": 5}
    (panel,) = panels_of("table5", tidy("aspect threshold bip_threshold rating", rows, **constant))
    assert panel.headings[1:3] == [("Ours, M / G", "≥ 0.05"), ("Ours, M / G", "≥ 0.01")]
    assert panel.rows == [["≥ 0.9", "2.0 / 2.4", "2.1 / 2.5", "5", "5"], ["≥ 0.8", "2.2 / 2.6", "2.3 / 2.7", "5", "5"]]


def test_a_list_stands_beside_the_papers_and_marks_what_was_inserted():
    rows = [(1, "loath", 0.987, False), (66, "willing", 0.0014, True)]
    table = tidy("rank paraphrase score inserted", rows, phrase="reluctant", method="BiP-MonoDS")
    assert panels_of("table2", table)[0].rows[:3] == [
        ["loath, 0.99", "*willing, 0.99"],
        ["*willing, 0.001 (rank 66)", "loath, 0.98"],
        ["", "eager, 0.98"],
    ]


def colours(figure):
    return {line.get_label(): line.get_color() for line in figure.axes[0].lines}


def test_a_method_keeps_its_colour_whatever_else_is_drawn():
    chan = tidy("method", ["BiP-MonoDS", "BiP", "BiP-mine"], judgments="a", aspect="meaning", k=1, rating=3, groups=1)
    mipa = tidy("method", ["mine", "mipa", "bip", "monods"], year=2012, pairs=1, pearson=0.2)
    first, second = colours(figure2(chan.assign(**INTERVAL))), colours(sts(mipa.assign(**INTERVAL)))
    assert list(first.values()) == [second[name] for name in ("monods", "bip", "mine")]
    assert len(set(second.values())) == 4


def test_a_sweeps_axes_are_in_order_and_its_data_is_named():
    rows = [("baseline", False, 512, 0.2), ("more", False, 512, 0.3), ("less", False, 512, 0.1)]
    rows += [(f"monods.bits={bits}", True, bits, 0.2) for bits in (2048, 32, 512)]
    table = tidy("variant grid monods.bits coverage", rows, method="bip", metric="spearman", common=0.2, **INTERVAL)
    table.insert(3, "judgments", "ratings")
    figures = dict(sweep_figures(table.assign(aspect="meaning"), "From Europarl."))
    ticks = {name: [tick.get_text() for tick in figure.axes[0].get_xticklabels()] for name, figure in figures.items()}
    assert ticks == {"monods_bits": ["32", "512", "2,048"], "variant": ["less", "baseline", "more"]}
    assert figures["variant"].get_suptitle() == "From Europarl."


def test_a_sweep_of_whole_lists_is_set_in_per_cent_and_drawn():
    shares = {"first": 0.2, "top3": 0.3, "top10": 0.4, "pool": 0.5, "answered": 0.9}
    rows = [
        (variant, False, "benchls", "swap", candidates, measure, share + gain + (candidates == "shown") / 100, gain)
        for variant, gain in [("baseline", 0), ("loose", -0.05)]
        for candidates in ("pivoted", "shown")
        for measure, share in shares.items()
    ]
    table = tidy("variant grid set method candidates measure share gain", rows, gain_low=-0.1, gain_high=0, **INTERVAL)
    assert panels_of("sweep-lists", table)[0].rows == [
        ["baseline", "20.0 [10.0, 40.0]", "30.0", "40.0", "50.0", "", "90.0"],
        ["loose", "15.0 [10.0, 40.0]", "25.0", "35.0", "45.0", "-5.0 [-10.0, 0.0]", "85.0"],
    ]
    ((name, figure),) = list_figures(table, "")
    drawn = [axes.lines[0].get_ydata().round(2).tolist() for axes in figure.axes]
    assert (name, drawn) == ("lists_variant", [[0.21, 0.16], [0.91, 0.86]])
