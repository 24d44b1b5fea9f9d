from collections import Counter
from contextlib import suppress

import polib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parapivot.core.errors import ParapivotError

PO = r"""msgid ""
msgstr ""
"Language: de_DE\n"
"Content-Type: text/plain; charset=UTF-8\n"

msgctxt "menu"
msgid "_Delete"
msgstr "_Löschen"

msgid "one file"
msgid_plural "many\n"
"files"
msgstr[0] "eine Datei"
msgstr[1] "viele Dateien"

#, fuzzy
msgid "Open"
msgstr "Schließen"

msgid "Quit"
msgstr ""

msgid "translator-credits"
msgstr "Jemand"

#~ msgid "Old"
#~ msgstr "Alt"
"""
MO = polib.pofile(PO).to_binary()
PAIRS = [("Delete", "Löschen"), ("many files", "viele Dateien"), ("one file", "eine Datei")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.po", PO),
        ("a.po.xz", "\ufeff" + PO.replace("\n", "\r\n").replace("eine ", "eine\u2028")),
        ("latin.po", PO.replace("UTF-8", "ISO-8859-1").encode("latin-1")),
        ("de.po", PO.replace("de_DE", "")),
        ("de/LC_MESSAGES/a.po", PO.replace("de_DE", "fr")),
        ("a.mo.gz", MO),
        ("nameless", MO),
    ],
    ids=range(7),
)
def test_either_language_can_be_the_target(write, read, name, content):
    path = write(name, content)
    assert sorted(read(path)["de"]) == PAIRS
    assert sorted(pair[::-1] for pair in read(path, "de")["en"]) == PAIRS


def test_a_folder_is_joined_by_language(write, read, tmp_path):
    write("de/a.po", PO)
    write("de/b.mo", MO)
    write("fr.po", 'msgid "Delete"\nmsgstr "Supprimer"\n')
    write("en_GB.po", 'msgid "Color"\nmsgstr "Colour"\n')
    dropped = Counter()
    found = read(tmp_path, dropped=dropped)
    assert {code: sorted(pairs) for code, pairs in found.items()} == {"de": PAIRS, "fr": [("Delete", "Supprimer")]}
    assert dropped == {"duplicate": 3, "fuzzy": 1, "obsolete": 1, "no translation": 1, "translator credits": 2}
    assert read(tmp_path, "fr") == {"en": [("Supprimer", "Delete")]}


@pytest.mark.parametrize(
    ("name", "content", "language", "message"),
    [
        ("a.po", PO, "fr", "holds de, en.*--language"),
        ("a.po", PO.replace("msgctxt", "oops"), "en", "line 6: is not valid"),
        ("a.po", PO.encode("latin-1"), "en", "line 8: is not UTF-8.*--encoding"),
        ("a.po", PO.replace("UTF-8", "nonsense"), "en", "`nonsense`.*--encoding"),
        ("a.mo", MO[:-5], "en", "cut short"),
        ("a.mo", "text", "en", "not a gettext MO file"),
    ],
    ids=range(6),
)
def test_mistakes_are_explained(write, read, name, content, language, message):
    with pytest.raises(ParapivotError, match="(?s)" + message):
        read(write(name, content), language)


@given(st.sampled_from([("po", PO.encode()), ("mo", MO)]), st.integers(0, 300), st.binary(max_size=4))
def test_damage_gives_no_traceback(tmp_path_factory, read, catalogue, place, noise):
    suffix, content = catalogue
    path = tmp_path_factory.getbasetemp() / f"damaged.{suffix}"
    path.write_bytes(content[:place] + noise + content[place + 4 :])
    with suppress(ParapivotError):
        read(path)
