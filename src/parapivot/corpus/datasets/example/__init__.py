"""The bundled example: a synthetic French-English corpus with planted paraphrases, and synthetic ratings."""

from collections.abc import Iterable
from pathlib import Path
from random import Random

from parapivot.core.storage import atomic
from parapivot.corpus.datasets.example.grammar import Sentence, Writer
from parapivot.corpus.datasets.example.ratings import rated_pairs, similar_sentences, study_items
from parapivot.corpus.datasets.example.vocabulary import ANTONYMS, CONCEPTS, INFLECTIONS, POLYSEMOUS_PIVOTS, SYNONYMS

__all__ = ["ANTONYMS", "INFLECTIONS", "POLYSEMOUS_PIVOTS", "SYNONYMS", "write"]

_BITEXT_PAIRS = 6_000
_MONOLINGUAL_SENTENCES = 20_000
_STS_PAIRS = 150


def write(folder: Path, seed: int) -> None:
    """Write every file of the example. The same seed gives the same bytes."""
    rng = Random(seed)
    sentences = _distinct_sentences(_BITEXT_PAIRS + _MONOLINGUAL_SENTENCES, rng)
    bitext, monolingual = sentences[:_BITEXT_PAIRS], sentences[_BITEXT_PAIRS:]
    _write_lines(folder / "bitext.en", (sentence.english for sentence in bitext))
    _write_lines(folder / "bitext.fr", (sentence.french for sentence in bitext))
    _write_lines(folder / "bitext.trees", (sentence.tree for sentence in bitext))
    _write_lines(folder / "monolingual.en", (sentence.english for sentence in monolingual))

    _write_lines(folder / "pairs.tsv", rated_pairs(list(SYNONYMS), rng))
    queries = [name for name, concept in CONCEPTS.items() if len(concept.english) >= 3]
    _write_lines(folder / "lists.tsv", rated_pairs(queries, rng))
    antonyms = ((word, antonym) for word, antonyms in ANTONYMS.items() for antonym in antonyms)
    _write_lines(folder / "antonyms.tsv", ("\t".join(pair) for pair in antonyms if " " not in "".join(pair)))

    for year in ("2012", "2013"):
        pairs = [similar_sentences(rng) for _ in range(_STS_PAIRS)]
        _write_lines(folder / "sts" / year / "STS.input.example.txt", ("\t".join(pair[:2]) for pair in pairs))
        _write_lines(folder / "sts" / year / "STS.gs.example.txt", (f"{gold:.3f}" for *_, gold in pairs))

    items = study_items(bitext, rng)
    header = ["# parapivot sample, format 1", "item\tphrase\tcandidate\tsentence_hash\tstart\tend"]
    _write_lines(folder / "study.tsv", [*header, *("\t".join(map(str, item[:6])) for item in items)])
    ratings = (f"{item.item},{item.meaning},{item.grammar}" for item in items)
    _write_lines(folder / "study.csv", ["item,meaning,grammar", *ratings])


def _distinct_sentences(count: int, rng: Random) -> list[Sentence]:
    sentences: dict[str, Sentence] = {}
    while len(sentences) < count:
        sentence = Writer(rng.random, rng).sentence()
        sentences.setdefault(sentence.english, sentence)
    return list(sentences.values())


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    with atomic(path) as scratch:
        scratch.write_bytes("".join(f"{line}\n" for line in lines).encode())
