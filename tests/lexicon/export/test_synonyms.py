import json

import pandas as pd
import pytest
from typer.testing import CliRunner

from parapivot.cli import app
from parapivot.core.errors import ParapivotError
from parapivot.lexicon.export.presets import PRESETS
from parapivot.lexicon.layout import ROWS_A_GROUP
from parapivot.scores.relations import NAMES

GOOD = ("delete", "remove")
UNLIKELY = {"swap": 0.02, "bip": 0.004, "bip_reverse": 0.004, "support": 2}


def test_presets_move_along_one_curve(swap_lexicon, synonyms):
    swap_lexicon(*((f"w{step}", f"x{step}", {"swap": step / 50}) for step in range(50)))
    precise, balanced, broad = (synonyms("--preset", name) for name in PRESETS)
    assert set() < precise < balanced < broad
    assert synonyms() == balanced
    assert "w49/x49" in precise and "w1/x1" not in broad


@pytest.mark.parametrize("relation", sorted(set(NAMES) - {"synonym", "spelling", "abbreviation"}))
def test_another_relation_rules_a_pair_out_unless_it_is_a_near_one_in_one_direction(lexicon, synonyms, relation):
    other = {"relation": relation}
    pairs = ("hot", "warm"), ("warm", "hot", other), ("cat", "pet", other), ("pet", "cat", other)
    lexicon(GOOD, GOOD[::-1], *pairs, methods=["bip", "swap"])
    doubted = {"hot/warm"} if relation in ("broader", "narrower", "related") else set()
    assert synonyms("--preset", "broad") == {"delete/remove"} | doubted
    assert synonyms("--preset", "broad", "--min-score", "0.55") == {"delete/remove"}


def test_spellings_need_neither_swap_nor_a_pivot(swap_lexicon, synonyms):
    text = [
        "Haemoglobin, or hemoglobin, fell in health care and healthcare.",
        "The therapist saw the rapist at follow-up, to follow up.",
        "Four forms were filled and filed for an hour.",
        "They set up the setup of the Americain study in America in May.",
    ]
    swap_lexicon(("colour", "color", {"relation": "spelling", "swap": 0.001}), text=text)
    assert synonyms() == {"color/colour", "haemoglobin/hemoglobin", "health care/healthcare", "set up/setup"}


@pytest.mark.parametrize(
    ("setting", "pair"),
    [
        ("min_support=5", ("erase", "wipe", {"support": 1})),
        ("min_probability=0.03", ("erase", "wipe", {"bip": 0.001})),
        ("min_similarity=0.5", ("erase", "wipe", {"monods": None})),
        ("max_words=1", ("erase", "wipe clean")),
        ("symbols=true", ("b12", "cobalamin")),
        ("variants=true", ("receipt", "receive")),
        ("negations=true", ("enable", "disable")),
        ("grammar=true", ("effort", "trying")),
    ],
)
def test_a_setting_adds_its_filter_to_the_preset(swap_lexicon, synonyms, setting, pair):
    swap_lexicon(GOOD, pair)
    assert len(synonyms()) == 2
    assert synonyms("--set", f"synonyms.{setting}") == {"delete/remove"}


@pytest.mark.parametrize(
    ("setting", "pair"),
    [
        ("symbols", ("two", "2")),
        ("stop_words", ("discard", "dispose of")),
        ("pivot_words", ("file", "datei", {"untranslated": True})),
        ("variants", ("file", "files", {"relation": "form", "swap": 0.001})),
        ("negations", ("valid", "invalid", {"relation": "opposite", "swap": 0.001})),
    ],
)
def test_a_setting_that_is_switched_off_lets_its_pairs_in(swap_lexicon, synonyms, setting, pair):
    swap_lexicon(GOOD, pair)
    assert synonyms() == {"delete/remove"}
    assert len(synonyms("--set", f"synonyms.{setting}=false")) == 2


def test_pairs_from_the_text_join_their_phrase_in_any_row_group(swap_lexicon, export):
    filler = [("hue", f"w{number}", {"swap": 0.0}) for number in range(ROWS_A_GROUP)]
    swap_lexicon(*filler, ("tumor", "growth"), text=["zygote tumor tumour anaemia anemia yoghourt"])
    assert export("solr").read_text().splitlines() == [
        "anaemia => anaemia, anemia",
        "anemia => anemia, anaemia",
        "growth => growth, tumor",
        "tumor => tumor, tumour, growth",
        "tumour => tumour, tumor",
    ]


def test_presets_that_cannot_apply(lexicon, export):
    lexicon(GOOD)
    with pytest.raises(ParapivotError, match="no `swap` scores"):
        export("solr", "--preset", "broad")
    with pytest.raises(ParapivotError, match="one of the two"):
        export("solr", "--preset", "broad", "--no-filter")


def test_the_review_sheet_has_each_pair_once_and_the_domain_first(swap_lexicon, export):
    text = ["A big one works.", "A large one works."] * 5 + ["Renal (left) pain."] * 2 + ["=kidney's, kidney kidney"]
    swap_lexicon(("big", "large"), ("renal", "kidney"), text=[*text, *["word " * 100] * 500])
    sheet = pd.read_csv(export("tsv", "--filter"), sep="\t")
    assert sheet[["phrase", "paraphrase", "relation", "phrase_count", "paraphrase_count"]].values.tolist() == [
        ["kidney", "renal", "synonym", 3, 2],
        ["big", "large", "synonym", 5, 5],
    ]
    assert sheet.loc[0, ["phrase_example", "paraphrase_example"]].tolist() == [
        " = kidney's, kidney kidney",
        "Renal (left) pain.",
    ]
    assert sheet["confidence"].between(PRESETS["balanced"], 1).all()


def test_the_review_sheet_of_a_compact_lexicon_serves_as_rejections(swap_lexicon, export, synonyms, tmp_path):
    swap_lexicon(GOOD, ("big", "large"))
    with pytest.raises(ParapivotError, match="dropped by --exclude"):
        synonyms("--exclude", export("tsv", "--filter", out=tmp_path / "review.tsv"))


def why(folder, phrase, *options):
    return CliRunner().invoke(app, ["lookup", phrase, "--lexicon", str(folder), "--why", "--all", *options]).stdout


def test_lookup_says_why_a_pair_is_exported_or_not(swap_lexicon, synonyms):
    others = {"big": {}, "small": {"relation": "opposite"}, "vast": UNLIKELY, "the big": {}}
    folder = swap_lexicon(*(("large", other, scores) for other, scores in others.items()))
    said = {entry["paraphrase"]: entry["export"] for entry in json.loads(why(folder, "large", "--json"))}
    assert synonyms() == {"big/large"}
    expected = {"big": "Exported", "small": "an opposite", "vast": "confidence below", "the big": "stop word"}
    assert all(words in said[other] for other, words in expected.items())
    assert all(verdict in why(folder, "large") for verdict in said.values())


def test_lookup_explains_the_pairs_that_only_the_text_has(swap_lexicon):
    folder = swap_lexicon(GOOD, text=["The World Health Organization (WHO) on body mass index (BMI)"])
    assert "body mass index: not in the list above\n    Exported (abbreviation)" in why(folder, "BMI")
    assert "Not exported: an acronym that is also a word" in why(folder, "WHO")


def test_verdicts_without_swap(lexicon):
    folder = lexicon(GOOD, ("delete", "wipe", {"support": 1}))
    assert [entry["export"] for entry in json.loads(why(folder, "delete", "--json"))] == [
        "Exported.",
        "Not exported: fewer than 5 segments (synonyms.min_support).",
    ]
