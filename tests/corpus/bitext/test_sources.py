from collections import Counter

import pytest

from parapivot.core.errors import ParapivotError
from parapivot.core.inputs import Bitext
from parapivot.corpus.bitext.sources import corpora, read_pairs


def test_lines_stay_paired_across_blocks(write, read, tmp_path):
    pairs = [(f"{n} " + "long " * 60, str(n)) if n % 7 else ("", "") for n in range(10_000)]
    write("corpus.en", "".join(target + "\n" for target, _ in pairs))
    write("corpus.fr.gz", "\r\n".join(pivot for _, pivot in pairs))
    assert read(tmp_path) == {"fr": pairs}


def test_sides_of_unequal_length(write):
    corpus = Bitext(target=str(write("a.en", "a\n")), pivot=str(write("a.fr", "a\nb\nc\n")))
    with pytest.raises(ParapivotError, match=r"a.fr, line 2: .* has 3 lines, but .*a.en has 1"):
        list(read_pairs(corpus, "en", Counter()))


@pytest.mark.parametrize(
    ("name", "language"),
    [("c.en-fr.fr", "fr"), ("c.fr.xz", "fr"), ("c.pt_BR.txt", "pt"), ("c_de.txt", "de"), ("c.tgt", None)],
)
def test_the_pivot_language_comes_from_the_file_name(name, language):
    entry = Bitext(target="c.en", pivot=name, max_pairs=5)
    assert corpora(entry, "en") == [Bitext(target="c.en", pivot=name, max_pairs=5, pivot_language=language)]


def test_a_folder_gives_a_corpus_for_each_language(write, read, tmp_path):
    files = {
        "opus/c.en-fr.en": "dog\n",
        "opus/c.en-fr.fr": "chien\n",
        "opus/c.en-fr.fr.gz": "chien\n",
        "opus/c.en-fr.ids": "en/1.xml\tfr/1.xml\n",
        "opus/README": "a ||| b\n",
        "terms.csv": "en,fr\ncat,chat\n",
        "more.de-en": "Hund ||| dog\n",
        "other.tsv": "de\tfr\nHund\tchien\n",
        "sizes.csv": "1,2\n3,4\n",
        "notes.txt": "Nothing here.\n",
        ".git/old.csv": "en,fr\nold,vieux\n",
    }
    for name, content in files.items():
        write(name, content)
    assert read(tmp_path) == {"de": [("dog", "Hund")], "fr": [("dog", "chien"), ("cat", "chat")]}
    assert read(tmp_path, pivot_language="de") == {"de": [("dog", "Hund")]}


def test_mistakes_are_explained(write, read, tmp_path):
    with pytest.raises(ParapivotError, match="holds no bitext"):
        read(tmp_path)
    with pytest.raises(ParapivotError, match="cannot be read"):
        read(tmp_path / "missing")
    with pytest.raises(ParapivotError, match="both --target and --pivot"):
        corpora(Bitext(target="a", pivot="./a"), "en")
    with pytest.raises(ParapivotError, match="line by line"):
        read(write("fr.po", 'msgid "a"\nmsgstr "b"\n'), links="a.links")


@pytest.mark.parametrize(
    ("name", "language", "count", "start"),
    [
        ("opus-mdn.en-es.sample.tmx", "es", 94, "This article"),
        ("tatoeba-manythings.fra.sample.txt", "fr", 204, "Go."),
        ("fast_align.enfr.src-tgt", "fr", 447, "2 ."),
    ],
)
def test_real_files(shared, read, name, language, count, start):
    pairs = read(shared / "formats" / name)[language]
    assert len(pairs) == count
    assert pairs[0][0].startswith(start)
