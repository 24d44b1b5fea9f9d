"""The targets `substitutes`, `sweep`, `swap` and `compact`, on the synthetic example and made-up sets."""

import json

import pandas as pd
import pytest
import yaml
from helpers import parapivot, write_lines
from scipy import stats

from parapivot import Lexicon
from parapivot.core.shipped import PAIR_MODELS
from parapivot.corpus.datasets.catalogue import CATALOGUE
from parapivot.experiments.statistics.results import read_table
from parapivot.scores.trees import Model

#: Synonyms in the example. Nobody gave the last word's, and the example lacks the one before it.
GIVEN = {
    **{"journalist": "reporter", "protesters": "demonstrators", "lawyer": "attorney", "proposal": "suggestion"},
    **{"goal": "objective", "investigation": "inquiry", "motorway": "highway", "pollution": "contamination"},
    **{"aid": "assistance", "results": "findings", "cheap": "inexpensive", "price": "cost", "cities": "towns"},
    **{"zebra": "horse", "leader": "captain"},
}
SIMILARITIES = [("goal", "aim", 5.5), ("price", "cost", 5), ("lawyer", "judge", 2), ("aid", "relief", 3)]
SIMILARITIES += [("plan", "strategy", 3.5), ("cheap", "expensive", 0.5), ("zebra", "horse", 2.5)]


def write_sets(data):
    def write(name, role, lines):
        path = data / CATALOGUE[name].folder / CATALOGUE[name].files[role]
        path.parent.mkdir(parents=True, exist_ok=True)
        write_lines(path, lines)

    pairs = list(enumerate(GIVEN.items()))
    for role in "coinco-test", "coinco-dev", "semeval-trial", "semeval-test":
        write("lexsub", role, [f"{word}.N\t{n}\t1\tthe {word} ." for n, (word, _) in pairs])
    for source in "coinco", "semeval":
        write("lexsub", f"{source}-gold", [f"{word}.N {n} :: {other} 3;" for n, (word, other) in pairs])
        write("lexsub", f"{source}-candidates", [f"{word}.N::{other};table" for word, other in GIVEN.items()])
    write("benchls", "targets", [f"the {word} .\t{word}\t1\t1:{other}" for word, other in GIVEN.items()])
    groups = ["BIBLE1", "BIBLE2", "EUROPARL2"]
    write("mwls1", "targets", ["header", *(f"{group}\t{group}\tthe \tgoal\t .\t1\taim" for group in groups)])
    write("substitution-judgments", "judgments", ["the goal .\tgoal\taim\t1\tG/M", "the goal .\tgoal\tof\t1\t"])
    swords = {
        "contexts": {"c": {"context": "the goal ."}},
        "targets": {
            "t": {"context_id": "c", "target": "goal", "offset": 4, "pos": "NOUN", "extra": {"coinco_ids": ["0"]}}
        },
        "substitutes": {"s": {"target_id": "t", "substitute": "aim"}},
        "substitute_labels": {"s": ["TRUE"]},
    }
    for role in "dev", "test":
        write("swords", role, [json.dumps(swords)])
    essay = {
        "sentence_split": ["a", "huge", "amount", "of", "aid"],
        "substitutes": [[[1, 4], {"large amount of": 2}, 1]],
    }
    write("sws", "targets", [json.dumps({"1": essay})])
    for role in "train", "dev", "test":
        write("multimwa", role, ["0:0\tthrown into jail\tN/A\timprisoned\tN/A\t1\t1\t0-0 1-0 2-0\t\t\t"])
    write("multi-simlex", "words", ["ID,ENG 1,ENG 2", *(f"{n},{a},{b}" for n, (a, b, _) in enumerate(SIMILARITIES))])
    write("multi-simlex", "scores", ["ID,ENG", *(f"{n},{rating}" for n, (_, _, rating) in enumerate(SIMILARITIES))])


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("substitutes")
    write_sets(folder / "data")
    rated = [
        f"small\t{word}\t{other}\t{int(GIVEN[word] == other)}" for word in GIVEN for other in list(GIVEN.values())[:8]
    ]
    write_lines(folder / "rated.tsv", ["corpus\tphrase\tcandidate\tusable", *rated])
    write_lines(folder / "lists.tsv", ["kind\texpression\tsubstitutes", "idiom\tthrown into prison\timprisoned|jailed"])
    config = {
        **{"out": "out", "data_dir": "data", "monolingual": [], "judgments": [], "methods": ["bip", "swap"]},
        "bitexts": [{"dataset": "example", "max_pairs": 3000}],
        "phrases": {"tight": True, "max_length": 3},
        "lexicon": {"compact_mb": 0.02, "min_swap": 0.2},
        "evaluation": {"resamples": 20},
        "swap": {"ratings": "rated.tsv", "expressions": "lists.tsv", "corpora": [{"name": "small", "set": {}}]},
        "sweep": {"whole_lists": True, "variants": [{"name": "rare", "set": {"lexicon.min_count": 100_000}}]},
    }
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    targets = ["lexicon", "substitutes", "sweep", "swap", "compact"]
    parapivot("run", *targets, "--config", "config.yaml", "--cores", "1", cwd=folder)
    return folder / "out"


def share_within(lexicon, depth, method=None):
    lists = lexicon.lookup_many(GIVEN, method, depth)
    hits = [given in [each.paraphrase for each in found] for given, found in zip(GIVEN.values(), lists, strict=True)]
    return sum(hits) / len(GIVEN)


def test_the_table_counts_what_lookup_prints(out):
    table = read_table(out / "substitutes" / "whole-lists.tsv").set_index(["set", "method", "candidates"]).sort_index()
    for row, lexicon, method in [
        (("swap", "shown"), Lexicon.open(out), None),
        (("bip", "pooled"), Lexicon.open(out), "bip"),
        (("bundled lexicon", "shown"), Lexicon.open(), None),
    ]:
        measured = table.loc["benchls", *row]
        for name, depth in ("first", 1), ("top3", 3), ("top10", 10):
            assert measured[name] == pytest.approx(share_within(lexicon, depth, method), abs=1e-5)
    assert 9 < round(table.loc["benchls", "swap", "shown"]["top10"] * len(GIVEN)) <= 13


def test_similarity_is_spearman_on_the_pairs_that_the_bitext_has(out):
    covered = SIMILARITIES[:-1]
    swaps = [scores["swap"] for scores in Lexicon.open(out).score([pair[:2] for pair in covered])]
    row = (
        read_table(out / "substitutes" / "similarity.tsv").set_index(["subset", "method"]).loc["in the bitexts", "swap"]
    )
    assert (row["pairs"], row["of"]) == (6, 7)
    assert row["spearman"] == pytest.approx(stats.spearmanr(swaps, [pair[2] for pair in covered])[0], abs=1e-5)


def test_a_variant_without_entries_loses_all_first_choices(out):
    table = read_table(out / "sweep" / "sweep-lists.tsv").query("set == 'benchls' and measure == 'first'")
    baseline, rare = (table.query(f"variant == '{name}' and candidates == 'shown'") for name in ("baseline", "rare"))
    assert rare["share"].item() == 0
    assert rare["gain"].item() == -baseline["share"].item() < 0


def test_training_gives_a_model_of_the_shipped_features(out):
    trained, shipped = (
        Model.load(folder / "swap-corpus-only.json").forest for folder in (out / "swap" / "models", PAIR_MODELS)
    )
    assert trained.names == shipped.names
    assert read_table(out / "swap" / "swap-calibration.tsv")["pairs"].sum() == 8 * len(GIVEN)


def test_a_pairs_swap_does_not_depend_on_what_else_is_scored(out):
    lexicon = Lexicon.open(out)
    for entry in lexicon.lookup("goal", top=3):
        assert lexicon.score([("goal", entry.paraphrase)])[0] == entry.scores


def test_the_pool_comes_in_the_words_own_inflection(out):
    lexicon = Lexicon.open(out)
    assert lexicon.lookup("prices")[0].paraphrase == "costs"
    assert {entry.paraphrase for entry in lexicon.lookup("price", top=3)} == {"cost", "value", "prize"}  # all prix
    assert "prices" not in [entry.paraphrase for entry in lexicon.lookup("price")]


def test_the_compact_lexicon_keeps_its_limit_and_has_no_pieces(out):
    entries = pd.read_parquet(out / "compact" / "entries.parquet")
    assert sum(path.stat().st_size for path in (out / "compact").glob("*.parquet")) <= 20_000
    assert not entries["relation"].isin(["form", "fragment"]).any()
    assert not entries["phrase"].str.contains(r"^the | the$|[.,]").any()
    assert Lexicon.open(out / "compact").lookup("goal")[0].paraphrase in {"objective", "aim", "target"}
