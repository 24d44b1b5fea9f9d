import json

import pandas as pd
import pytest
from typer.testing import CliRunner

from parapivot.cli import app
from parapivot.core.errors import ParapivotError
from parapivot.export.presets import PRESETS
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


@pytest.mark.parametrize("pair", [("two", "2"), ("discard", "dispose of"), ("file", "datei", {"untranslated": True})])
def test_what_nobody_searches_for_is_left_out(swap_lexicon, synonyms, pair):
    swap_lexicon(GOOD, ("disable", "turn off"), pair)
    assert synonyms() == {"delete/remove", "disable/turn off"}


@pytest.mark.parametrize(
    ("language", "good", "bad"),
    [
        ("en", "delete/remove colour/color", "file/files valid/invalid enable/disable import/export top/bottom"),
        ("de", "ordner/verzeichnis", "buch/bücher gültig/ungültig einblenden/ausblenden"),
        ("fr", "dossier/répertoire", "supprimé/supprimer possible/impossible"),
    ],
)
def test_a_lexicon_without_swap_is_judged_by_its_pivots_and_by_letters(lexicon, synonyms, language, good, bad):
    pairs = [tuple(pair.split("/"))[::step] for pair in f"{good} {bad}".split() for step in (1, -1)]
    lexicon(*pairs, ("erase", "wipe", UNLIKELY), language=language)
    assert synonyms() == {"/".join(sorted(pair.split("/"))) for pair in good.split()}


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


def test_a_preset_cannot_go_with_no_filter(lexicon, export):
    lexicon(GOOD)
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
