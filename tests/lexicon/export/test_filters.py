import pytest

from parapivot.core.errors import ParapivotError
from parapivot.lexicon.export.grammar import forms_disagree
from parapivot.lexicon.export.negations import are_opposed
from parapivot.lexicon.export.variants import are_variants

GOOD = ("delete", "remove")


def cases(**languages):
    pairs = [(code, pair.strip()) for code, text in languages.items() for pair in text.split(",")]
    return [(*pair.split("/")[::step], code) for code, pair in pairs for step in (1, -1)]


@pytest.mark.parametrize(
    ("setting", "off", "bad"),
    [
        ("min_support", 0, ("erase", "wipe", {"support": 1})),
        ("min_probability", 0, ("erase", "wipe", {"bip": 0.001})),
        ("min_probability", 0, ("erase", "wipe", {"bip_reverse": 0.001})),
        ("min_similarity", 0, ("erase", "wipe", {"monods": -0.1})),
        ("min_similarity", 0, ("erase", "wipe", {"monods": None})),
        ("max_words", 0, ("erase", "wipe right away")),
        ("stop_words", False, ("file", "the")),
        ("stop_words", False, ("get rid", "dispose of")),
        ("symbols", False, ("two", "2")),
        ("symbols", False, ("x axis", "y axis")),
        ("symbols", False, ("erase :", "wipe")),
        ("pivot_words", False, ("file", "datei", {"untranslated": True})),
        ("variants", False, ("receipt", "receive")),
        ("negations", False, ("enable", "disable")),
        ("grammar", False, ("effort", "trying")),
    ],
)
def test_each_filter_drops_its_own_and_switches_off(lexicon, exported_pairs, caplog, setting, off, bad):
    lexicon(GOOD, bad)
    assert exported_pairs("--filter") == [GOOD]
    (line,) = [line for line in caplog.messages if "dropped 1:" in line]
    assert line.endswith(f"(synonyms.{setting})")
    assert exported_pairs("--filter", "--set", f"synonyms.{setting}={off}") == [GOOD, bad[:2]]
    assert exported_pairs() == [GOOD, bad[:2]]


def test_settings_come_from_the_build_unless_set(lexicon, exported_pairs):
    lexicon(GOOD, synonyms={"min_support": 21})
    with pytest.raises(ParapivotError, match="fewer than 21 segments"):
        exported_pairs("--filter")
    assert exported_pairs("--filter", "--set", "synonyms.min_support=20") == [GOOD]


def test_filters_that_cannot_apply_say_so(lexicon, exported_pairs, caplog):
    lexicon(("poista", "hävitä"), language="fi", methods=["bip"])
    assert exported_pairs("--filter") == [("poista", "hävitä")]
    assert "no monods" in caplog.text and "no list of stop words for fi" in caplog.text


@pytest.mark.parametrize(
    "case",
    cases(
        en="file/files, file/the file, copy/copies, use/using, find/found, sites/websites, built-in/built in,"
        "file name/name of the file, saved/saving",
        de="ungültig/ungültiger, löschen/gelöscht, angezeigt/anzuzeigen, buch/bücher, quellen/eingabequelle",
        fr="fichier/le fichier, supprimé/supprimer, créer/création",
        fi="tiedosto/tiedoston",
    ),
)
def test_variants(case):
    assert are_variants(*case)


@pytest.mark.parametrize(
    "case",
    cases(
        en="valid/invalid, able/unable, found/not found, enable/disable,"
        "import/export, responds/unresponsive, top/bottom,"
        "microsoft/non-microsoft, use/useless, error serializing/error deserializing, zoom in/zoom out",
        de="gültig/ungültig, gültige/ungültiger, einblenden/ausblenden, aktivieren/deaktivieren",
        fr="valide/non valide, activer/désactiver, possible/impossible",
        es="válido/inválido",
    ),
)
def test_opposites(case):
    assert are_opposed(*case)


@pytest.mark.parametrize(
    "case", cases(en="invalid/not valid", de="ungültig/nicht gültig", fr="impossible/pas possible")
)
def test_two_negations_agree(case):
    assert not are_opposed(*case)


@pytest.mark.parametrize("case", cases(en="sum/totals, edited/saving, disk name/set disk", de="mitte/zentrieren"))
def test_disagreeing_forms(case):
    assert forms_disagree(*case)


@pytest.mark.parametrize(
    "case",
    cases(
        en="delete/remove, folder/directory, invalid/bad, chosen/selected, colour/color, log file/logfile,"
        "subdirectories/subfolders, exit code/return code, address/location, deselect/unselect",
        de="ordner/verzeichnis, löschen/entfernen, zielordner/zielverzeichnis, erstellt/erzeugt",
        fr="dossier/répertoire, supprimer/effacer",
    ),
)
def test_synonyms_pass(case):
    assert not (are_variants(*case) or are_opposed(*case) or forms_disagree(*case))
