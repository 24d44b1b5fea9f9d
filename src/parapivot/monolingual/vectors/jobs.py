"""The workflow's steps for word vectors."""

from collections import Counter
from io import TextIOWrapper
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors, Word2Vec

from parapivot.core.config import Vectors
from parapivot.core.errors import ParapivotError
from parapivot.core.lines import open_bytes, read_lines
from parapivot.core.text import Text
from parapivot.monolingual.contexts.unigrams import ngram_counts
from parapivot.monolingual.vectors.space import WordVectors

#: A small corpus gets more epochs, until training has seen this many words.
_ENOUGH_WORDS = 4_000_000
_MAX_EPOCHS = 30


def train_vectors(text: list[Path], settings: Vectors, seed: int, out: Path) -> None:
    counts: Counter[str] = Counter()
    corpus = out / "corpus.txt"  # gensim reads a file in compiled code, and lists in Python
    with corpus.open("w", encoding="utf-8") as file:
        for shard in text:
            if ngram_counts(shard) is None:
                own = Text.load(shard / "target").lowercased()
                counts.update(dict(zip(own.vocabulary.to_pylist(), own.word_counts.tolist(), strict=True)))
                file.writelines(f"{line}\n" for line in own.strings().to_pylist() if line)
    vocabulary = {word: count for word, count in sorted(counts.items()) if count >= settings.min_count}
    vectors = KeyedVectors(settings.dimensions)
    if len(vocabulary) > 1:
        model = Word2Vec(
            vector_size=settings.dimensions,
            window=settings.window,
            min_count=settings.min_count,
            workers=settings.workers,
            seed=seed,
            sample=1e-4,
        )
        model.build_vocab_from_freq(vocabulary)
        epochs = max(settings.epochs, min(_MAX_EPOCHS, _ENOUGH_WORDS // counts.total()))
        model.train(corpus_file=str(corpus), total_words=counts.total(), epochs=epochs)
        vectors = model.wv
    corpus.unlink()
    WordVectors.save(out, vectors.index_to_key, vectors.vectors)


def import_vectors(file: Path, out: Path) -> None:
    path = file
    try:
        if ".bin" in path.suffixes:
            vectors = KeyedVectors.load_word2vec_format(str(path), binary=True)
        else:
            vectors = _read_text_vectors(path, out / "tidy.txt")
    except (ValueError, EOFError, TypeError) as error:
        raise ParapivotError(
            f"does not hold word vectors ({error}).",
            "Give word2vec or GloVe text in UTF-8, or a binary word2vec file whose name has .bin in it.",
            path=path,
        ) from error
    words = [word for word in vectors.index_to_key if word is not None]  # gensim leaves None for a repeated word
    WordVectors.save(out, words, np.asarray(vectors.vectors[: len(words)]))


def _read_text_vectors(path: Path, tidy: Path) -> KeyedVectors:
    """gensim takes single spaces and no empty line, so it reads a tidy copy."""
    with open_bytes(path) as stream, tidy.open("w", encoding="utf-8") as copy:
        for line in TextIOWrapper(stream, "utf-8-sig"):
            if not line.isspace():
                print(" ".join(filter(None, line.rstrip().replace("\t", " ").split(" "))), file=copy)
    header = next(read_lines(tidy), "").split()
    vectors = KeyedVectors.load_word2vec_format(str(tidy), no_header=len(header) != 2 or not header[0].isdigit())
    tidy.unlink()
    return vectors
