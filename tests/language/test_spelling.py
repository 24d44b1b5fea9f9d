import pyarrow as pa
import pytest

from parapivot.language.spelling import spelling_keys

SAME = {
    "en": "haemoglobin/hemoglobin, oedema/edema, diarrhoea/diarrhea, foetal/fetal, colour/color, odours/odors, "
    "behavioural/behavioral, randomised/randomized, analyse/analyze, centre/center, fibres/fibers, labelled/labeled, "
    "enrolment/enrollment, defence/defense, ageing/aging, programme/program, catalogue/catalog, sulphur/sulfur, "
    "manoeuvre/maneuver, caesarean/cesarean, e-mail/email, health care/healthcare, u.s./us, naïve/naive, 16-bit/16bit, "
    "orthopaedic/orthopedic, tumour cells/tumor cells, anaesthetise/anesthetize",
    "fr": "événement/évènement, œdème/oedème, connaître/connaitre, clef/clé, micro-organisme/microorganisme",
    "de": "daß/dass, größe/groesse, log-datei/logdatei, potential/potenzial, graphik/grafik",
}
DIFFERENT = {
    "en": "four/for, tour/tor, filled/filed, shoes/shes, prise/prize, acre/acer, 1.5/15, 1-2/12, algae/alge, poet/pet",
    "fr": "traite/traité, sur/sûr, ou/où, développe/développé",
    "de": "konnte/könnte, mutter/mütter",
    "es": "público/publico",
}


def cases(table):
    return [(language, *pair.split("/")) for language, pairs in table.items() for pair in pairs.split(", ")]


def keys_agree(language, one, other):
    keys = spelling_keys(pa.array([one, other]), language)
    return keys[0] == keys[1]


@pytest.mark.parametrize(("language", "one", "other"), cases(SAME))
def test_spellings_share_a_key(language, one, other):
    assert keys_agree(language, one, other)


@pytest.mark.parametrize(("language", "one", "other"), cases(DIFFERENT))
def test_other_words_do_not(language, one, other):
    assert not keys_agree(language, one, other)
