import json

import pytest

from parapivot import Lexicon


def grouped(senses):
    return [(sense.part_of_speech, {entry.paraphrase for entry in sense.paraphrases}) for sense in senses]


def sense_with(senses, paraphrase):
    (found,) = (sense for sense in senses if paraphrase in [entry.paraphrase for entry in sense.paraphrases])
    return found


@pytest.mark.parametrize(
    ("language", "phrase"), [("en", "charged"), ("en", "give up"), ("fr", "volent"), ("de", "Bank")]
)
def test_the_groups_hold_each_answer_of_the_plain_list_once(language, phrase):
    lexicon = Lexicon.open(language=language)
    senses, plain = lexicon.senses(phrase, top=100), lexicon.lookup(phrase, top=100)
    assert len(senses) > 1
    assert sorted((each for sense in senses for each in sense.paraphrases), key=plain.index) == plain
    assert [sense.paraphrases for sense in lexicon.senses(phrase, top=1)] == [each.paraphrases[:1] for each in senses]


def test_senses_and_parts_of_speech_stand_apart():
    senses = Lexicon.open().senses("charge")
    fee, accusation, accuse = (sense_with(senses, word) for word in ("fee", "accusation", "accuse"))
    assert [each.part_of_speech for each in (fee, accusation, accuse)] == ["noun", "noun", "verb"]
    assert len({fee.gloss, accusation.gloss, accuse.gloss} - {None}) == 3
    assert (sense_with(senses, "price"), sense_with(senses, "indictment")) == (fee, accusation)
    french = Lexicon.open(language="fr").senses("avocat")
    assert [sense_with(french, word).gloss for word in ("juriste", "partisan")] == ["lawyer", "advocate"]


def test_without_a_dictionary_the_pivots_name_the_senses(write_lexicon):
    words = {"rand": "rive", "oever": "rive", "kas": "banque"}
    rows = [("bank", word, 0.8, "synonym", 0.2, pivot) for word, pivot in words.items()]
    settings = {"methods": ["bip", "swap"], "language": "nl", "tokenized": False}
    senses = Lexicon.open(write_lexicon(rows, settings=settings)).senses("bank")
    assert grouped(senses) == [(None, {"rand", "oever"}), (None, {"kas"})]
    assert [sense.pivots for sense in senses] == [["rive"], ["banque"]]


def test_the_command_prints_what_python_gives(command):
    senses = Lexicon.open().senses("cold", top=2)
    lines = command("lookup", "cold", "--senses", "--top", 2).stdout.splitlines()
    assert lines[1] == f"adjective: {senses[0].gloss}"
    assert [line.split()[0] for line in lines[2:4]] == [entry.paraphrase for entry in senses[0].paraphrases]
    one = json.loads(command("lookup", "cold", "--senses", "--top", 2, "--json").stdout)
    assert [(each["part_of_speech"], {own["paraphrase"] for own in each["paraphrases"]}) for each in one] == grouped(
        senses
    )
    many = command("lookup", "--input", "-", "--senses", "--top", 2, "--json", input="cold\nxqzzt\n").stdout
    assert list(map(json.loads, many.splitlines())) == [one, []]
    assert "No entry" in command("lookup", "xqzzt", "--senses").stderr


def test_a_version_1_lexicon_has_senses_too(version_1):
    lexicon = Lexicon.open(version_1)
    assert set().union(*(words for _, words in grouped(lexicon.senses("reluctant", top=100)))) == {
        entry.paraphrase for entry in lexicon.lookup("reluctant", top=100)
    }
