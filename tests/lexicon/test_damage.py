import json
import os
import random

import pytest

from parapivot import Lexicon, ParapivotError
from parapivot.lexicon.stored import StoredLexicon


def flip(path, place):
    content = bytearray(path.read_bytes())
    content[place % len(content)] ^= 1 << place % 8
    path.write_bytes(content)


def test_a_flipped_bit_in_any_table_is_named_before_scoring(version_2):
    places, stored = random.Random(1), StoredLexicon.open(version_2)
    unread = ("entries", "phrases.", "signatures", "read_bitext")
    names = [name for name in stored.description.files if not name.startswith(unread)]
    assert len(names) > 15
    for name in names:
        flip(stored.folder / name, place := places.getrandbits(30))
        with pytest.raises(ParapivotError, match=f"{name}: is damaged"):
            Lexicon.open(version_2).score([("reluctant", "unwilling")])
        flip(stored.folder / name, place)


def test_a_flipped_bit_in_the_entries_is_named_or_changes_nothing(version_1, describe_again, monkeypatch):
    for module in ("core", "lexicon"):  # small blocks, so that a look-up must check the right ones
        monkeypatch.setattr(f"parapivot.{module}.checksums.BLOCK_BYTES", 512)
    stored = StoredLexicon.open(describe_again(version_1))
    path, expected, named = stored.folder / "entries.parquet", Lexicon.open(version_1).lookup("country"), 0
    for place in range(0, path.stat().st_size, 59):
        flip(path, place)
        try:
            assert Lexicon.open(version_1).lookup("country") == expected
        except ParapivotError as error:
            named += "entries.parquet: is damaged" in str(error)
        flip(path, place)
    assert named > 150


def places_in(value):
    """Each container in a JSON value, with each of its keys."""
    keys = value.keys() if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in list(keys):
        yield value, key
        if key != "files":
            yield from places_in(value[key])


@pytest.mark.parametrize("wrong", [None, "x", -1, [], {"a": []}])
def test_no_value_in_an_old_description_gives_a_traceback(version_1, wrong):
    path = version_1 / "lexicon.json"
    stored, refused = json.loads(path.read_bytes()), 0
    for container, key in places_in(stored):
        right, container[key] = container[key], wrong
        path.write_text(json.dumps(stored))
        container[key] = right
        try:
            lexicon = Lexicon.open(version_1)
            lexicon.lookup("Reluctant"), lexicon.suggest("a"), lexicon.why("reluctant", "unwilling")
        except ParapivotError:
            refused += 1
    assert refused > 20


def test_a_changed_value_is_noticed_but_other_spacing_is_not(version_2):
    path = version_2 / "lexicon.json"
    path.write_text(text := json.dumps(json.loads(path.read_bytes()), sort_keys=True))
    assert Lexicon.open(version_2).lookup("reluctant")
    path.write_text(text.replace('"seed": 1', '"seed": 3'))
    with pytest.raises(ParapivotError, match="has changed since it was written"):
        Lexicon.open(version_2)


def test_a_description_cannot_point_outside_its_lexicon(version_1):
    path = version_1 / "lexicon.json"
    path.write_text(path.read_text().replace('"lexicon/', '"../full/lexicon/'))
    with pytest.raises(ParapivotError, match="outside the lexicon"):
        Lexicon.open(version_1)


@pytest.mark.parametrize(("name", "wrong"), [("seed", "one"), ("width", -1), ("monods", None)])
def test_a_wrong_setting_in_an_old_description_is_named_by_score(version_1, name, wrong):
    stored = json.loads((path := version_1 / "lexicon.json").read_bytes())
    stored["settings"][name] = wrong
    path.write_text(json.dumps(stored))
    with pytest.raises(ParapivotError, match=f"`{name}` is missing or has a wrong value"):
        Lexicon.open(version_1).score([("reluctant", "unwilling")])


def test_in_a_folder_whose_name_is_not_utf_8_only_score_is_refused(version_2):
    lexicon = Lexicon.open(version_2.rename(version_2.with_name(os.fsdecode(b"caf\xe9"))))
    assert lexicon.lookup("reluctant") and lexicon.why("reluctant", "unwilling").examples
    with pytest.raises(ParapivotError, match="has a name that is not UTF-8"):
        lexicon.score([("reluctant", "unwilling")])
