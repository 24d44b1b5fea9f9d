"""A substitute and the words around it agree, in the languages that have a grammar."""

import pytest

from parapivot import Lexicon

GENDER = [
    ("fr", "Il a pris le [vélo].", "bicyclette", "Il a pris la bicyclette."),
    ("fr", "Elle a un petit [vélo] vert.", "bicyclette", "Elle a une petite bicyclette verte."),
    ("fr", "Il vend ses vieilles [voitures].", "véhicule", "Il vend ses vieux véhicules."),
    ("fr", "Il a trois jolies [voitures].", "automobile", "Il a trois jolies automobiles."),
    ("fr", "Cette maison est très [jolie].", "beau", "Cette maison est très belle."),
    ("es", "Es una ciudad muy [bonita].", "lindo", "Es una ciudad muy linda."),
    ("es", "Cometió unos [errores] pequeños.", "equivocación", "Cometió unas equivocaciones pequeñas."),
    ("pt", "Ele comprou uma [casa] nova.", "apartamento", "Ele comprou um apartamento novo."),
    ("pt", "As flores são [bonitas].", "lindo", "As flores são lindas."),
    ("it", "Ho comprato una [macchina] nuova.", "veicolo", "Ho comprato un veicolo nuovo."),
    ("it", "Sono case molto [vecchie].", "antico", "Sono case molto antiche."),
    ("de", "Er fährt mit einem alten [Wagen].", "Kutsche", "Er fährt mit einer alten Kutsche."),
]
SOUND = [
    ("fr", "Il a pris la [voiture].", "automobile", "Il a pris l'automobile."),
    ("fr", "Il a pris l'[automobile].", "voiture", "Il a pris la voiture."),
    ("fr", "Il a pris l’[automobile].", "véhicule", "Il a pris le véhicule."),
    ("fr", "Voici ma [voiture].", "automobile", "Voici mon automobile."),
    ("fr", "Il aime ce [lieu].", "endroit", "Il aime cet endroit."),
    ("fr", "Il voit le [champion].", "héros", "Il voit le héros."),
    ("fr", "Je [déteste] le bruit.", "abhorrer", "J'abhorre le bruit."),
    ("it", "Ho visto la [macchina].", "automobile", "Ho visto l'automobile."),
    ("it", "Ho capito l'[errore].", "sbaglio", "Ho capito lo sbaglio."),
    ("it", "Ho una [macchina].", "automobile", "Ho un'automobile."),
    ("it", "Conosco i [ragazzi].", "studente", "Conosco gli studenti."),
    ("es", "Entró en la [sala].", "aula", "Entró en el aula."),
]
CONTRACTIONS = [
    ("fr", "Il parle du [vélo].", "bicyclette", "Il parle de la bicyclette."),
    ("fr", "Il va à la [boutique].", "magasin", "Il va au magasin."),
    ("es", "Vamos a la [tienda].", "comercio", "Vamos al comercio."),
    ("es", "Habla del [objetivo].", "meta", "Habla de la meta."),
    ("pt", "Ele mora na [casa].", "apartamento", "Ele mora no apartamento."),
    ("pt", "Fomos ao [mercado].", "loja", "Fomos à loja."),
    ("it", "Parla della [macchina].", "veicolo", "Parla del veicolo."),
    ("it", "Vive nella [casa].", "appartamento", "Vive nell'appartamento."),
    ("de", "Er wohnt im [Haus].", "Wohnung", "Er wohnt in der Wohnung."),
    ("de", "Sie geht zur [Schule].", "Unterricht", "Sie geht zum Unterricht."),
]
VERBS = [
    ("fr", "Nous [terminons] le travail.", "finir", "Nous finissons le travail."),
    ("es", "Ellos [comenzaron] el trabajo.", "empezar", "Ellos empezaron el trabajo."),
    ("pt", "Eu [iniciei] o trabalho.", "começar", "Eu comecei o trabalho."),
    ("it", "Loro [terminano] il lavoro.", "finire", "Loro finiscono il lavoro."),
    ("de", "Der Film [fängt] um acht Uhr an.", "beginnen", "Der Film beginnt um acht Uhr."),
    ("de", "Der Film hat schon [begonnen].", "anfangen", "Der Film hat schon angefangen."),
]
CAPITALS = [
    ("de", "Wir kaufen ein [Auto].", "fahrzeug", "Wir kaufen ein Fahrzeug."),
    ("de", "Das ist ein [schnelles] Auto.", "rasch", "Das ist ein rasches Auto."),
    ("fr", "Le [vélo] roule.", "bicyclette", "La bicyclette roule."),
]
#: A word far from the span must change, or the clause must be parsed.
HARD = [
    ("es", "La [meta] es clara.", "objetivo", "El objetivo es claro."),
    ("de", "Der Film [beginnt] um acht Uhr.", "anfangen", "Der Film fängt um acht Uhr an."),
    ("de", "Ich weiß, dass der Film [beginnt].", "anfangen", "Ich weiß, dass der Film anfängt."),
]


@pytest.fixture
def lexicon_of(write_lexicon):
    def write(language, phrase, *answers):
        rows = [(phrase, answer.lower(), 0.9, "synonym", 0.3) for answer in answers]
        settings = {"methods": ["bip", "swap"], "language": language, "tokenized": False}
        return Lexicon.open(write_lexicon(rows, settings=settings))

    return write


@pytest.mark.parametrize(
    ("language", "sentence", "candidate", "expected"), [*GENDER, *SOUND, *CONTRACTIONS, *VERBS, *CAPITALS, *HARD]
)
def test_a_given_candidate_is_written_in_grammatically(bundled, language, sentence, candidate, expected):
    assert [own.sentence for own in bundled(language).substitute(sentence, [candidate])] == [expected]


def test_the_lexicon_offers_only_what_can_agree(lexicon_of):
    found = lexicon_of("es", "bonito", "lindo", "belleza", "ayer").substitute("Es una ciudad muy [bonita].")
    assert [own.sentence for own in found] == ["Es una ciudad muy linda."]


@pytest.mark.parametrize(
    ("language", "lemma", "answers", "sentence", "easy", "hard"),
    [
        ("es", "meta", "idea objetivo", "La [meta] es clara.", "La idea es clara.", "El objetivo es claro."),
        ("fr", "vélo", "cycle moto", "Le [vélo], il roule.", "Le cycle, il roule.", "La moto, elle roule."),
        (
            "de",
            "auto",
            "Fahrzeug Wagen",
            "Wir kaufen ein [Auto].",
            "Wir kaufen ein Fahrzeug.",
            "Wir kaufen einen Wagen.",
        ),
        ("de", "beginnen", "starten anfangen", "Es [beginnt] hier.", "Es startet hier.", "Es fängt hier an."),
    ],
)
def test_what_is_hard_to_fit_is_offered_right_or_not_at_all(lexicon_of, language, lemma, answers, sentence, easy, hard):
    found = lexicon_of(language, lemma, *answers.split()).substitute(sentence)
    assert {own.sentence for own in found} - {hard} == {easy}


def test_a_word_of_a_listed_expression_is_not_replaced(write_lexicon):
    rows = [("erreur", "faute", 0.9, "synonym", 0.3), ("par erreur", "par mégarde", 0.9, "synonym", 0.3)]
    settings = {"methods": ["bip", "swap"], "language": "fr", "tokenized": False}
    lexicon = Lexicon.open(write_lexicon(rows, settings=settings))
    assert [own.sentence for own in lexicon.substitute("C'est une [erreur].")] == ["C'est une faute."]
    assert lexicon.substitute("Le colis est arrivé par [erreur] chez nous.") == []


def test_no_adjective_stands_for_the_participle_of_a_perfect(lexicon_of):
    found = lexicon_of("fr", "requis", "nécessaire", "demandé").substitute("Le procureur a [requis] une peine.")
    assert [own.paraphrase for own in found] == ["demandé"]


@pytest.mark.parametrize(
    ("language", "number", "other", "sentence"),
    [
        ("de", "zweihundert", "dreihundert", "Es kamen [zweihundert] Gäste."),
        ("it", "ventitré", "trentotto", "Sono arrivati [ventitré] ospiti."),
        ("es", "doscientos", "quinientos", "Llegaron [doscientos] invitados."),
    ],
)
def test_a_compound_number_is_not_replaced(lexicon_of, language, number, other, sentence):
    assert lexicon_of(language, number, other).substitute(sentence) == []


@pytest.mark.parametrize(
    ("language", "sentence", "candidate", "expected"),
    [
        ("de", "Das Gesetz wurde gestern [beschlossen].", "entscheiden", "Das Gesetz wurde gestern entschieden."),
        ("es", "Ellos [siguen] el camino.", "continuar", "Ellos continúan el camino."),
        ("es", "El [acusado] llegó tarde.", "demandado", "El demandado llegó tarde."),
        ("es", "La [profesora] llegó tarde.", "maestro", "La maestra llegó tarde."),
        ("es", "El **[objetivo]** es claro.", "meta", "La **meta** es clara."),
        ("es", 'La "[meta]" es clara.', "objetivo", 'El "objetivo" es claro.'),
        ("fr", "La <b>[faute]</b> est là.", "erreur", "L'<b>erreur</b> est là."),
        ("es", "LA [META] ES CLARA", "objetivo", "EL OBJETIVO ES CLARO"),
    ],
)
def test_doubtful_forms_markup_and_capitals_are_written_rightly(bundled, language, sentence, candidate, expected):
    assert [own.sentence for own in bundled(language).substitute(sentence, [candidate])] == [expected]


#: The word's dictionary form, an answer that suits the sentence, and one that does not.
UNSUITABLE = [
    ("de", "bleiben", "scheinen", "wohnen", "Die Schleuse [bleibt] wochenlang geschlossen.", "scheint"),
    ("es", "considerar", "juzgar", "meditar", "Los expertos [consideran] inútil el plan.", "juzgan"),
    ("es", "gigante", "coloso", "enorme", "No quiso despertar al [gigante].", "coloso"),
    ("es", "mañana", "madrugada", "pronto", "Trabaja por la [mañana].", "madrugada"),
    ("fr", "augmenter", "progresser", "accroître", "Le prix a [augmenté] depuis le printemps.", "progressé"),
    ("fr", "arrêter", "immobiliser", "empêcher", "Les chevaux s'[arrêtent].", "immobilisent"),
    ("fr", "disposer", "bénéficier", "posséder", "Voici l'aide dont elle [dispose].", "bénéficie"),
    ("fr", "tigre", "léopard", "panthère", "Le moustique [tigre] est devenu un fléau.", "léopard"),
    ("it", "soqquadro", "disordine", "confusione", "La casa era in un gran [soqquadro].", "disordine"),
    ("pt", "direito", "privilégio", "certo", "O clube quer o [direito] de jogar.", "privilégio"),
]


@pytest.mark.parametrize(("language", "lemma", "fitting", "other", "sentence", "expected"), UNSUITABLE)
def test_an_answer_that_is_built_otherwise_is_left_out(lexicon_of, language, lemma, fitting, other, sentence, expected):
    found = lexicon_of(language, lemma, fitting, other).substitute(sentence)
    assert [own.paraphrase for own in found] == [expected]


@pytest.mark.parametrize(
    ("language", "lemma", "answer", "sentence"),
    [
        ("de", "zurück", "rückwärts", "Der König zog sich [zurück] und schlief."),
        ("de", "viele", "oft", "[Viele] Brücken sind alt."),
        ("de", "arzt", "Ärztin", "Sie sollten einen [Arzt] aufsuchen."),
        ("es", "quedar", "permanecer", "El príncipe se [quedó] sorprendido."),
        ("es", "tener", "sentir", "La compañía [tendrá] que pagar."),
        ("fr", "beaucoup", "bien", "[Beaucoup] de chercheurs partent."),
        ("fr", "avant", "précédent", "Mouillez le tissu [avant] de passer le fer."),
        ("fr", "lieu", "endroit", "Le mariage aura [lieu] en septembre."),
        ("fr", "mettre", "placer", "Il veut [mettre] fin à la pénurie."),
        ("fr", "fois", "temps", "Il est venu deux [fois]."),
        ("fr", "sembler", "rester", "Il a [semblé] fatigué."),
        ("it", "leggere", "segnare", "Il disegno di [legge] ha ottenuto il plauso."),
        ("pt", "outrora", "uma vez que", "O rei, [outrora] temido, morreu."),
        ("pt", "desempenho", "realização", "O setor teve um [desempenho] pífio."),
        ("pt", "menor", "mais jovem", "Os casos [menores] são raros."),
    ],
)
def test_no_answer_is_better_than_one_that_breaks_the_sentence(lexicon_of, language, lemma, answer, sentence):
    assert lexicon_of(language, lemma, answer).substitute(sentence) == []


def test_a_particle_stays_on_an_infinitive_before_a_modal_in_the_subjunctive(lexicon_of):
    found = lexicon_of("de", "schenken", "abgeben").substitute("Ich weiß nicht, was ich ihr [schenken] könnte.")
    assert [own.sentence for own in found] == ["Ich weiß nicht, was ich ihr abgeben könnte."]


def test_a_noun_that_may_be_singular_after_its_article_is_taken_so(lexicon_of):
    found = lexicon_of("de", "kuchen", "Torte", "Keks").substitute("Sie haben den [Kuchen] gegessen.")
    assert {own.sentence for own in found} == {"Sie haben die Torte gegessen.", "Sie haben den Keks gegessen."}


def test_the_old_article_does_not_favour_a_noun_of_its_own_gender(bundled):
    def scores(article):
        found = bundled("fr").substitute(f"Il a acheté {article} [vélo].", ["bicyclette", "cycle"])
        return {own.paraphrase: own.score for own in found}

    assert scores("un") == scores("ce")
