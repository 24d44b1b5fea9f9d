"""The files are synthetic, in the layouts of the published ones."""

from helpers import write_lines

from parapivot.experiments.substitutes.languages import read_easier, read_mlsp, read_nctti, read_semdis


def described(targets):
    return [(*target.span, target.given) for target in targets]


def test_semdis_joins_sentences_and_counted_answers_by_their_number(tmp_path):
    sentences = [
        '<corpus><lexelt item="vélo.n">',
        '<instance id="1"><context>Le <head>vélo</head> roule.</context></instance>',
        '<instance id="2"><context><head>Vélos</head></context></instance>',
        "</lexelt></corpus>",
    ]
    gold = ["vélo.n 2 :: cycle 1;", "", "vélo.n 1 :: Bicyclette 3; engin d’acier 1;"]
    targets = read_semdis(write_lines(tmp_path / "test.xml", sentences), write_lines(tmp_path / "gold.txt", gold))
    assert described(targets) == [
        ("Le ", "vélo", " roule.", {"bicyclette": 3, "engin d'acier": 1}),
        ("", "Vélos", "", {"cycle": 1}),
    ]


def test_easier_has_a_header_quoted_cells_and_a_stray_byte(tmp_path):
    lines = ["row;id;word;sentence;answers", '0;7;meta;"La metáfora; la Meta.";objetivo, Fin,meta,', "1;8;año;Un año "]
    (path := tmp_path / "SGSS.csv").write_bytes("\r\n".join(lines).encode() + b"\xff;curso\r\n")
    assert described(read_easier(path)) == [
        ("La metáfora; la ", "Meta", ".", {"objetivo": 1, "fin": 1}),
        ("Un ", "año", " \ufffd", {"curso": 1}),
    ]


def test_an_mlsp_word_that_its_sentence_lacks_stands_alone(tmp_path):
    lines = ["Ein rasches Ende.\trasches\tschnelles\tschnelles\trasches\t", "Ein Ende.\tSchluss\tEnde"]
    assert described(read_mlsp(write_lines(tmp_path / "de.tsv", lines))) == [
        ("Ein ", "rasches", " Ende.", {"schnelles": 1}),
        ("", "Schluss", "", {"ende": 1}),
    ]


def test_nctti_pools_the_synonyms_of_all_sentences(tmp_path):
    lines = [
        "compound\tCompScale\tSynonyms\tSynonymsS1\tSynonymsS2",
        "pão duro\tNC\tavarento;sovina\t\tsovina;mão de vaca",
    ]
    assert described(read_nctti(write_lines(tmp_path / "pt.tsv", lines))) == [
        ("", "pão duro", "", {"avarento": 1, "sovina": 1, "mão de vaca": 1})
    ]
