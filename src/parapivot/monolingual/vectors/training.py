"""Training word vectors on the shards of tokenised text."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np

from parapivot.core.arrays import Ints
from parapivot.core.config import Vectors
from parapivot.core.text import Text
from parapivot.monolingual.contexts.unigrams import ngram_counts
from parapivot.monolingual.vectors.cbow import train_cbow
from parapivot.monolingual.vectors.examples import SENTENCE_END
from parapivot.monolingual.vectors.space import WordVectors

#: A small corpus gets more epochs, until training has seen this many words.
_ENOUGH_WORDS = 4_000_000
_MAX_EPOCHS = 30


def train_vectors(text: list[Path], settings: Vectors, seed: int, out: Path, threads: int) -> None:
    """Write CBOW vectors of the lower-cased words. Shards of n-gram counts are passed over."""
    counts: Counter[str] = Counter()
    for shard in _running_text(text):
        counts.update(dict(zip(shard.vocabulary.to_pylist(), shard.word_counts.tolist(), strict=True)))
    words = sorted(word for word, count in counts.items() if count >= settings.min_count)
    if len(words) < 2:
        WordVectors.save(out, [], np.empty((0, settings.dimensions), np.float32))
        return

    words.sort(key=counts.__getitem__, reverse=True)  # the busiest rows lie together
    ids = {word: number for number, word in enumerate(words)}
    with TemporaryFile(dir=out) as file:  # so the text need not fit in memory
        for shard in _running_text(text):
            file.write(_stream(shard, ids).data)
        file.flush()
        vectors = train_cbow(
            np.asarray(np.memmap(file, np.int32, "r")),
            np.array([counts[word] for word in words]),
            dimensions=settings.dimensions,
            window=settings.window,
            epochs=max(settings.epochs, min(_MAX_EPOCHS, _ENOUGH_WORDS // counts.total())),
            seed=seed,
            threads=threads,
        )
    WordVectors.save(out, words, vectors)


def _running_text(shards: list[Path]) -> Iterator[Text]:
    return (Text.load(shard / "target").lowercased() for shard in shards if ngram_counts(shard) is None)


def _stream(text: Text, ids: dict[str, int]) -> Ints:
    """The ids of the words that have one, with a mark after each sentence that is not empty."""
    no_id = SENTENCE_END - 1
    tokens = np.array([ids.get(word, no_id) for word in text.vocabulary.to_pylist()], np.int32)[text.tokens]
    marked = np.insert(tokens, text.offsets[1:][text.lengths > 0], SENTENCE_END)
    return marked[marked != no_id]
