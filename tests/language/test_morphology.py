import subprocess
import sys

import pytest

from parapivot.language.inflection import inflected, readings
from parapivot.language.morphology import lemmas, stems


def test_stems_join_forms_and_leave_other_languages_alone():
    assert stems(["decided", "deciding"], "en-GB") == ["decid", "decid"]
    assert stems(["maisons"], "fr") == ["maison"]
    assert stems(["words"], "zz") == stems(["words"], "") == ["words"]


def test_lemmas_know_irregular_forms_and_fall_back_on_stems():
    assert lemmas(["bought", "children", "3", ""], "en") == ["buy", "child", "3", ""]
    assert lemmas(["etxeak"], "eu") == ["etxe"]  # Basque has a stemmer, and no dictionary
    assert lemmas(["words"], "zz") == ["words"]


def test_a_word_has_all_its_readings():
    assert {("leaf", "NNS"), ("leave", "VBZ")} <= set(readings("leaves", "en"))
    assert readings("area", "en") == [("area", "NN")]
    assert readings("qwzx", "en") == readings("leaves", "fr") == []
    assert ("give up", "VBD") in readings("gave up", "en")


@pytest.mark.parametrize(
    ("lemma", "tag", "form"),
    [("give up", "VBD", "gave up"), ("motor car", "NNS", "motor cars"), ("walk", "VBN", "walked"), ("big", "VB", None)],
)
def test_the_head_of_a_phrase_inflects(lemma, tag, form):
    assert inflected(lemma, tag, "en") == form


def test_inflecting_does_not_import_spacy():
    code = "import sys, parapivot.language.inflection as m; m.forms('go', 'en'); print('spacy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
