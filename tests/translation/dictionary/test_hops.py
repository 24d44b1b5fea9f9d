"""Spanish `aceite` and `petróleo` are both `oil`, but in different senses."""

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from parapivot.corpus.dictionary.rows import COGNATE, ROWS
from parapivot.translation.dictionary.hops import Hop, further_rows
from parapivot.translation.dictionary.table import dictionary_table

SPANISH = [
    ("aceite", "oil", "en", "noun", "liquid fat"),
    ("óleo", "oil", "en", "noun", "liquid fat"),
    ("petróleo", "oil", "en", "noun", "fuel"),
    ("crudo", "oil", "en", "noun", ""),
    ("crudo", "petroleum", "en", "noun", ""),
    ("lubricante", "oil", "en", "noun", ""),
    ("grasa", "grease", "en", "noun", ""),
    ("agua", "water", "en", "noun", ""),
]
OTHERS = [
    ("oil", "huile", "fr", "noun", "liquid fat"),
    ("oil", "olio", "it", "noun", "liquid fat"),
    ("oil", "olie", "nl", "noun", "liquid fat"),
    ("oil", "pétrole", "fr", "noun", "fuel"),
    ("oil", "petrolio", "it", "noun", "fuel"),
    ("oil", "huiler", "fr", "verb", "lubricate"),
    ("petroleum", "pétrole", "fr", "noun", "hydrocarbon"),
    ("petroleum", "petrolio", "it", "noun", "hydrocarbon"),
]
ENGLISH = [("oil", "grease", 0.5, "synonym"), ("oil", "water", 0.9, "opposite"), ("oil", "paint", 0.01, "related")]


def as_rows(rows):
    return pd.DataFrame(rows, columns=ROWS.names, dtype=str)


@pytest.fixture
def english(tmp_path):
    pd.DataFrame(ENGLISH, columns=["phrase", "paraphrase", "swap", "relation"]).to_parquet(tmp_path / "entries.parquet")
    return tmp_path


@pytest.fixture
def pivots(english):
    rows = further_rows(as_rows(SPANISH), as_rows(OTHERS), english)
    return lambda term, *hops: set(rows["pivot"][(rows["target"] == term) & rows["hop"].isin(hops)])


def test_a_term_gets_the_translations_of_its_own_sense(pivots):
    assert pivots("aceite", Hop.TRANSLATED) == {"fr: huile", "it: olio", "nl: olie"}
    assert pivots("petróleo", Hop.TRANSLATED) == {"fr: pétrole", "it: petrolio"}
    assert pivots("aceite", Hop.SENSE) == pivots("óleo", Hop.SENSE) == {"en: oil (liquid fat)"}


def test_a_gloss_means_the_sense_that_the_terms_other_glosses_point_to_or_else_the_largest(pivots):
    assert pivots("crudo", Hop.SENSE) == {"en: oil (fuel)", "en: petroleum (hydrocarbon)"}
    assert pivots("lubricante", Hop.SENSE) == {"en: oil (liquid fat)"}


def test_english_paraphrases_join_terms_unless_they_are_opposite_or_weak(pivots):
    assert pivots("aceite", Hop.NEAR) == {"en: like oil", "en: like grease"}
    assert pivots("grasa", *Hop) == {"en: like grease"}


def test_without_other_languages_the_senses_remain(english):
    rows = further_rows(as_rows(SPANISH), as_rows([]), english)
    assert set(rows["pivot"][rows["hop"] != Hop.NEAR]) == {"en: oil (liquid fat)", "en: oil (fuel)"}


def test_the_table_counts_every_hop_but_only_listed_rows_as_evidence(english, tmp_path):
    borrowed = ("petrolato", "petroleum", COGNATE, "noun", "")
    for name, rows in {"rows": [*SPANISH, borrowed], "others": OTHERS}.items():
        pq.write_table(pa.Table.from_pandas(as_rows(rows), ROWS), tmp_path / f"{name}.parquet")
    dictionary_table([tmp_path], english, "es", False, tmp_path)
    targets, pivots, pairs = (pd.read_parquet(tmp_path / f"{name}.parquet") for name in ("targets", "pivots", "pairs"))
    pairs = pairs.assign(term=pairs["target_id"].map(targets["phrase"]), hop=pairs["pivot_id"].map(pivots["hop"]))
    assert targets.set_index("phrase")["occurrences"][["aceite", "crudo"]].tolist() == [1, 2]
    assert set(pairs["hop"]) == set(Hop)
    assert pairs["segments"].tolist() == (pairs["hop"] == Hop.LISTED).tolist()
    assert set(pairs["term"][pairs["hop"] == Hop.COGNATE]) == {"petrolato"}

    joint = pairs.pivot_table("count", "term", "pivot_id", "sum", fill_value=0)
    bip = (joint / joint.sum()) @ (joint.loc["aceite"] / joint.loc["aceite"].sum())
    assert bip["óleo"] > bip["petróleo"] > bip["grasa"] > bip["agua"] == 0
