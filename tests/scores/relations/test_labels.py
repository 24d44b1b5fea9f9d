import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parapivot.scores.relations import NAMES
from parapivot.scores.relations.labels import relations

TEXT = {
    "en": [
        "the World Health Organization ( WHO ) and the FAO met in France , not in Spain",
        "universal health coverage ( UHC ) and tuberculosis ( TB ) were named by the WHO",
        "the name of the file is the filename of that file by name",
    ],
    "fr": ["selon l' Organisation mondiale de la santé ( OMS ) , c' est utile"],
    "de": ["die Datei im Speicher ist gültig", "der Name der Datei ist der Dateiname , ein Name"],
    "it": ["è utile"],
    "yo": ["ọmọ wà ní ilé"],
}
EXPECTED = {
    "en": {
        "spelling": "haemoglobin/hemoglobin, health care/healthcare, randomised trial/randomized trial",
        "abbreviation": "who/world health organization, universal health coverage/uhc, tb/tuberculosis",
        "form": "car/cars, buy/bought, reluctant/reluctantly, child/children, province/provincial, cut-offs/cutoff",
        "fragment": "commission/the commission, commission/commission ., uhc/universal health, filename/file, "
        "the role/the important role",
        "opposite": "cheap/expensive, able/unable, gram-positive/gram-negative, imports/exports, did/did not, "
        "high dose/low dose, invasive/non-invasive, possible/not possible, increased/reduced, yes/no, useful/useless",
        "related": "once/twice, monday/tuesday, france/spain, who/fao, type 1/type 2, hepatitis b/hepatitis c",
        "synonym": "severity of symptoms/symptom severity",
    },
    "fr": {
        "abbreviation": "oms/organisation mondiale de la santé",
        "form": "cheval/chevaux, rapide/rapidement",
        "fragment": "santé/la santé",
        "opposite": "utile/inutile, augmentation/diminution, hypertension/hypotension, avec/sans",
        "related": "deux/trois, mars/avril",
    },
    "de": {
        "form": "datei/dateien",
        "fragment": "dateiname/datei",
        "opposite": "gültig/ungültig, einschalten/ausschalten, gültig/nicht gültig",
        "related": "einmal/zweimal",
    },
    "it": {"form": "paese/paesi", "opposite": "utile/inutile, facile/difficile", "related": "lunedì/martedì"},
    "yo": {"fragment": "ilé/ilé .", "related": "ọmọ 2/ọmọ 3"},  # a language that has no table and no stemmer
}


def untranslated(language):
    return [(sentence, sentence) for sentence in TEXT[language]]


def split(pairs):
    return [tuple(pair.split("/")) for pair in pairs.split(", ")]


@pytest.mark.parametrize("language", EXPECTED)
def test_relations_that_letters_and_capitals_settle_hold_both_ways(features_in, language):
    expected = {pair: name for name, pairs in EXPECTED[language].items() for pair in split(pairs)}
    expected |= {pair[::-1]: name for pair, name in expected.items()}
    found = relations(features_in(untranslated(language), expected, language)).to_pylist()
    assert dict(zip(expected, found, strict=True)) == expected


def test_a_compound_is_narrower_than_its_head(features_in):
    found = relations(features_in(untranslated("de"), split("name/dateiname, dateiname/name"), "de"))
    assert found.to_pylist() == ["narrower", "broader"]


def test_two_reversals_cancel_out(features_in):
    pairs = split("impossible/not possible, cheap/not expensive, not possible/not feasible, cheap/inexpensive")
    assert not {"opposite", "fragment", "form"} & set(relations(features_in(untranslated("en"), pairs)).to_pylist())


def test_opposites_stay_opposites_when_the_negation_goes_unaligned(features_in):
    words = {"attractive": "attrayant", "unattractive": "attrayant", "cheap": "cher", "expensive": "cher"}
    bitext = [(f"it is {word}", f"c' est {translation}") for word, translation in words.items()] * 20
    found = relations(features_in(bitext, split("unattractive/attractive, cheap/expensive")))
    assert found.to_pylist() == ["opposite", "opposite"]


def test_only_what_is_no_word_clips_a_longer_one(features_in):
    pairs = split("config/configuration, what/whatever, eight/eighteen, Japan/Japanese")
    bitext = [(f"we saw {word} here", f"nous vîmes f{n} ici") for n, pair in enumerate(pairs) for word in pair] * 20
    found = relations(features_in(bitext, [(short.lower(), long.lower()) for short, long in pairs])).to_pylist()
    assert [name == "abbreviation" for name in found] == [True, False, False, False]


def test_unlisted_words_are_synonyms_by_their_translations_and_opposites_by_their_company(features_in):
    filler = [(f"we saw the thing{n % 97} here", f"nous vîmes la chose{n % 97} ici") for n in range(3000)]
    bitext = [
        *[("the blick came", "le f1 vint"), ("a florp left", "un f1 partit")] * 60,
        *[("it is glim", "c' est f2"), ("it was snod", "ce fut f3")] * 40,
        *[("both glim and snod ones", "tant f2 que f3 choses"), ("either snod or glim", "soit f3 soit f2")] * 10,
        *[("it is not snod", "ce est pas f2")] * 2,
    ]
    found = relations(features_in(filler + bitext, split("blick/florp, glim/snod")))
    assert found.to_pylist() == ["synonym", "opposite"]


WORDS = st.sampled_from(["the", "not", "who", "car", "cars", "able", "unable", "2", ".", "-", "-x", "é", "tb", "a-b"])
PHRASES = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)


@settings(max_examples=5)
@given(st.lists(st.tuples(PHRASES, PHRASES), min_size=2, max_size=20))
def test_a_pairs_relation_does_not_depend_on_the_other_pairs(features_in, pairs):
    together = relations(features_in(untranslated("en"), pairs)).to_pylist()
    assert set(together) <= set(NAMES)
    assert relations(features_in(untranslated("en"), pairs[:1])).to_pylist() == together[:1]
