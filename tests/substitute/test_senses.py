import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from parapivot.substitute.mixtures import Rows, mixed_vectors
from parapivot.substitute.tags import TAGS


def texts(found):
    return [each.paraphrase for each in found]


@pytest.fixture(scope="module")
def known(english):
    return english._substituter(english._newest()).places.english


@pytest.mark.parametrize(
    ("sentence", "right", "wrong"),
    [
        ("The patient is in a [critical] condition.", "serious", "vital"),
        ("Timing is [critical] to the plan's success.", "crucial", "serious"),
        ("I need to [charge] my phone.", "recharge", "accuse"),
        ("The police will [charge] him with murder.", "accuse", "recharge"),
        ("He has a [cold].", "chill", "chilly"),
        ("The water is [cold].", "chilly", "chill"),
    ],
)
def test_the_sentence_chooses_the_sense_and_the_part_of_speech(english, sentence, right, wrong):
    assert texts(english.substitute(sentence, [wrong, right])) == [right, wrong]
    assert english.substitute(sentence)[0].paraphrase != wrong


def test_another_part_of_speech_is_not_offered_at_all(english):
    assert {"reserve", "order"}.isdisjoint(texts(english.substitute("She wrote a long [book] about it.", top=100)))
    assert {"volume", "novel"}.isdisjoint(texts(english.substitute("We must [book] a table.", top=100)))


@pytest.mark.parametrize(
    ("sentence", "tag"),
    [
        ("they can [run] fast", "VB"),
        ("we went for a [run] .", "NN"),
        ("she has [stopped] it", "VBN"),
        ("yesterday she [stopped] it", "VBD"),
        ("it is a very [fast] car", "JJ"),
    ],
)
def test_the_tagger_reads_the_neighbours(known, sentence, tag):
    before, word, after = sentence.replace("]", "[").split("[")
    assert TAGS[known.tagger.chances(before.split(), word, after.split()).argmax()] == tag


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("It came [out of the blue].", "unexpectedly"),
        ("[By and large], it works.", "generally"),
        ("He had a [heart attack].", "coronary"),
        ("He [kicked the bucket] last year.", "died"),
        ("She [made up her mind] at once.", "decided"),
    ],
)
def test_an_expression_is_replaced_whole(english, sentence, expected):
    found = [text.lower() for text in texts(english.substitute(sentence, top=100))]
    assert expected in found[:4]
    assert not {"out of the bluish", "by and big", "heart beat", "heart assault", "kicked the pail"} & {*found}


@pytest.mark.parametrize(
    "sentence",
    [
        *("It came out of the [blue].", "By and [large], it works.", "He had two heart [attacks]."),
        *("He [kicked] the bucket.", "She lost her [temper].", "They [gave] it up.", "They [set] up a firm."),
    ],
)
def test_a_word_inside_an_expression_stays(english, sentence):
    assert english.substitute(sentence) == []


def test_the_command_names_the_expression(command):
    assert "'out of the blue': mark all" in command("substitute", "It came out of the [blue].").stderr


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("He went for a [run] in the park.", "jog"),
        ("They promised a tax [cut].", "reduction"),
        ("You should [pay attention] to it.", "listen"),
    ],
)
def test_a_mere_collocation_binds_nothing(english, sentence, expected):
    assert expected in texts(english.substitute(sentence))


def test_a_senses_relatives_are_those_of_a_plain_product(known):
    table, senses = known.reader.table, np.array([sense.row for sense, _ in known.inventory.of("charge")])
    fellows = sparse.csr_array((table.fellows.values, table.fellows.columns, table.fellows.offsets))
    lemmas, parts = (np.array(known.inventory.table[name].to_pylist()) for name in ("lemma", "part"))
    cosines = (fellows[senses] @ fellows.T).toarray()
    weights = cosines**2 * ((cosines > 0.2) & (parts[senses, None] == parts) & (lemmas[senses, None] != lemmas))
    found = table.relatives(senses)
    matrix = sparse.csr_array((found.values, found.columns, found.offsets), weights.shape)
    assert matrix.nnz
    np.testing.assert_allclose(matrix.toarray(), weights / (weights.sum(axis=1, keepdims=True) + 0.3), atol=1e-5)


@given(st.integers(0, 1000))
def test_mixtures_are_products_of_matrices(seed):
    draw = np.random.default_rng(seed)
    weights, matrix, others = (draw.random(shape) * (draw.random(shape) < 0.4) for shape in ((4, 5), (5, 6), (6, 6)))
    own, of_matrix, of_others = (Rows.of(sparse.csr_array(each)) for each in (weights, matrix, others))
    rows, columns = np.sort(draw.integers(4, size=12)), draw.integers(-1, 6, size=12)
    assert own.cells(of_matrix, rows, columns) == pytest.approx((weights @ matrix)[rows, columns] * (columns >= 0))
    expected = (weights @ matrix @ others.T)[rows, columns] * (columns >= 0)
    assert own.products(of_matrix, rows, of_others, columns) == pytest.approx(expected, abs=1e-5)
    assert mixed_vectors(own, matrix.astype(np.float32)) == pytest.approx(weights @ matrix, abs=1e-5)
