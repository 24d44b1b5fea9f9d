"""Learning a `Usage` from tokenised text."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, distinct, number, pack, row_numbers, sum_by, unpack
from parapivot.core.languages import lower_case_all
from parapivot.core.morphology import stems
from parapivot.core.text import Text
from parapivot.lexicon.substitute.usage import (
    EDGE,
    ID_BITS,
    NUMBER,
    RESERVED,
    SLOTS,
    UNKNOWN,
    Ngrams,
    Usage,
    first_content_word,
    ngram_keys,
    ngram_words,
)

_MAX_WORDS = 40_000
_MAX_NGRAMS = 1_200_000  # of each kind
_NAME_DISCOUNT = 8  # names are seldom substitutes, so they give way to rarer words in a full vocabulary
_WINDOW = 3  # content words on either side that count as a word's company
_TOPIC_STEMS = 12_000
_DIMENSIONS = 96
_TOKENS_A_DIMENSION = 8_000  # a small corpus gets fewer dimensions
_FEWEST_DIMENSIONS = 16


def count_usage(texts: Sequence[Text], language: str, seed: int, min_contexts: int = 1) -> Usage:
    """Words count as standing together only if they do so between `min_contexts` different pairs of neighbours."""
    words, spellings, capitalised = _vocabulary(texts, language)
    ids = {word: number for number, word in enumerate(words)}
    stream = np.concatenate([np.full(2, EDGE, np.uint16), *(_stream(text, ids, language) for text in texts)])
    counts = np.bincount(stream, minlength=len(words))
    content = stream[(stream >= first_content_word(len(words))) | (stream == EDGE)]
    dimensions = int(np.clip(len(stream) // _TOKENS_A_DIMENSION, _FEWEST_DIMENSIONS, _DIMENSIONS))

    bigrams = _ngrams(stream, (0, 1), min_contexts)
    by_distance = {1: bigrams, 2: _ngrams(stream, (0, 2), min_contexts), None: _ngrams(content, (0, 1), min_contexts)}
    blocks = [_attractions(by_distance[slot.distance], len(words), slot.words, slot.follows) for slot in SLOTS]
    syntax, neighbours = factorised(sparse.hstack(blocks, "csr"), dimensions, seed)

    heads = _stem_heads(words, language)
    company = _company(heads[content], min_contexts)
    halves = [_attractions(company, len(words), _TOPIC_STEMS, follows) for follows in (True, False)]
    topic, _ = factorised(halves[0] + halves[1], dimensions, seed)

    trigrams = _ngrams(stream, (0, 1, 2), min_contexts)
    ngrams = {"bigrams": _commonest(bigrams, 2), "trigrams": _commonest(trigrams, 3), "company": _commonest(company, 2)}
    ends = np.cumsum([block.shape[1] for block in blocks[:-1]])
    spaces = {"syntax": syntax, "topic": topic[heads]}
    return Usage(words, spellings, capitalised, counts, heads, ngrams, spaces, np.split(neighbours, ends))


def _vocabulary(texts: Sequence[Text], language: str) -> tuple[list[str], list[str], Floats]:
    """The words in lower case, how they are mostly written inside a sentence, and how often with a capital."""
    counts: Counter[str] = Counter()
    inside: Counter[tuple[str, str]] = Counter()
    for text in texts:
        firsts = np.bincount(text.tokens[text.offsets[:-1][text.lengths > 0]], minlength=len(text.vocabulary))
        written = text.vocabulary.to_pylist()
        rows = zip(written, lower_case_all(written, language), text.word_counts.tolist(), firsts.tolist(), strict=True)
        for spelling, word, count, first in rows:
            if count and not word[:1].isdigit():
                counts[word] += count
                inside[word, spelling] += count - first
    spellings = dict(pair for count, pair in sorted((count, pair) for pair, count in inside.items()) if count)

    def claim(word: str) -> float:
        return counts[word] / (1 if spellings.get(word, word) == word else _NAME_DISCOUNT)

    words = sorted((word for word, count in counts.items() if count > 1), key=lambda word: (-claim(word), word))
    words = RESERVED + words[:_MAX_WORDS]
    uses: Counter[str] = Counter()
    for (word, _), count in inside.items():
        uses[word] += count
    capitalised = np.array([1 - inside[word, word] / max(uses[word], 1) for word in words], np.float32)
    return words, [spellings.get(word, word) for word in words], capitalised


def _stream(text: Text, ids: dict[str, int], language: str) -> Ints:
    """The words' ids, with two edges after each sentence, so that no trigram joins two sentences."""
    lowered = lower_case_all(text.vocabulary.to_pylist(), language)
    words = [ids.get(word, NUMBER if word[:1].isdigit() else UNKNOWN) for word in lowered]
    stream = np.full(len(text.tokens) + 2 * len(text), EDGE, np.uint16)
    stream[np.arange(len(text.tokens)) + 2 * row_numbers(text.offsets)] = np.array(words, np.uint16)[text.tokens]
    return stream


def _stem_heads(words: list[str], language: str) -> Ints:
    """For each word, the commonest one that has its stem."""
    heads: dict[str, int] = {}
    return np.array([heads.setdefault(stem, row) for row, stem in enumerate(stems(words, language))], np.uint16)


def _ngrams(stream: Ints, places: tuple[int, ...], min_contexts: int) -> Ngrams:
    """Of the words at these distances from each word."""
    width = places[-1]
    keys = ngram_keys(*(stream[place : len(stream) - width + place] for place in places))
    return _counted(keys, _contexts(stream, width), min_contexts)


def _company(stream: Ints, min_contexts: int) -> Ngrams:
    """Pairs of different words that stand near each other in a sentence, the smaller id first."""
    sentences, keys, contexts = np.cumsum(stream == EDGE, dtype=np.int32), [], []
    for distance in range(1, _WINDOW + 1):
        first, second = stream[:-distance], stream[distance:]
        together = (sentences[:-distance] == sentences[distance:]) & (first != second) & (first != EDGE)
        keys.append(ngram_keys(np.minimum(first, second)[together], np.maximum(first, second)[together]))
        contexts.append(_contexts(stream, distance)[together])
    return _counted(np.concatenate(keys), np.concatenate(contexts), min_contexts)


def _contexts(stream: Ints, width: int) -> Ints:
    """For each stretch that ends `width` words after its start: the word before it and the word after, as one."""
    padded = np.pad(stream, 1, constant_values=EDGE).astype(np.uint32)
    return padded[: -width - 2] << ID_BITS | padded[width + 2 :]


def _counted(keys: Ints, contexts: Ints, min_contexts: int) -> Ngrams:
    ngrams = Ngrams(*sum_by(keys))
    if min_contexts == 1:
        return ngrams
    ids, _ = unpack(distinct(pack(number(keys)[0], contexts)))
    is_varied = np.bincount(ids, minlength=len(ngrams.keys)) >= min_contexts
    return Ngrams(ngrams.keys[is_varied], ngrams.counts[is_varied])


def _commonest(ngrams: Ngrams, length: int) -> Ngrams:
    keys, counts = ngrams
    if len(keys) > _MAX_NGRAMS:
        keys, counts = keys[counts > 1], counts[counts > 1]
    known = np.all([words != UNKNOWN for words in ngram_words(keys, length)], axis=0)
    keys, counts = keys[known], counts[known]
    too_rare = np.sort(counts)[-_MAX_NGRAMS - 1] if len(keys) > _MAX_NGRAMS else 0
    return Ngrams(keys[counts > too_rare], counts[counts > too_rare])


def _attractions(pairs: Ngrams, size: int, width: int, follows: bool) -> sparse.csr_array:
    """log(1 + observed / expected) for each word and each of the commonest neighbours: a PMI that is 0 when unseen."""
    first, second = ngram_words(pairs.keys, 2)
    totals = np.bincount(first, pairs.counts, size) + np.bincount(second, pairs.counts, size)
    words, neighbours = (first, second) if follows else (second, first)
    kept = (neighbours < width) & (words >= len(RESERVED))
    words, neighbours = words[kept], neighbours[kept]
    expected = totals[words] / max(totals.sum(), 1) * totals[neighbours] / 2
    # Adding to what is expected keeps one chance meeting of two rare words from looking like a bond.
    values = np.log1p(pairs.counts[kept] / (expected + 0.5))
    return sparse.csr_array((values.astype(np.float32), (words, neighbours)), (size, min(size, width)))


def factorised(matrix: sparse.csr_array, dimensions: int, seed: int) -> tuple[Floats, Floats]:
    """Vectors for the rows and the columns, whose products approximate the matrix with its rows at length 1.

    This is the randomised SVD of Halko, Martinsson & Tropp (2011).
    """
    lengths = np.sqrt(matrix.multiply(matrix).sum(axis=1)).clip(min=1e-9)
    matrix = (sparse.diags_array(1 / lengths) @ matrix).astype(np.float32)
    columns = np.random.default_rng(seed).standard_normal((matrix.shape[1], dimensions + 16), np.float32)
    for _ in range(3):
        columns = np.linalg.qr(matrix.T @ (matrix @ columns)).Q
    rows = matrix @ columns
    squares, turn = np.linalg.eigh((rows.T @ rows).astype(float))
    turn, roots = turn[:, ::-1][:, :dimensions], squares[::-1][:dimensions].clip(min=1e-9) ** 0.25
    return rows @ (turn / roots).astype(np.float32), columns @ (turn * roots).astype(np.float32)
