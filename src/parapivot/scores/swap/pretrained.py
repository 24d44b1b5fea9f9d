"""What WordNet and the sentence encoder add to `swap` for English: more candidates, and more features."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Floats, find
from parapivot.core.keys import phrase_keys
from parapivot.corpus.datasets.wordnet import WordNet
from parapivot.scores.evidence import Evidence, once
from parapivot.scores.learned.encoder import encode
from parapivot.scores.learned.pretrained import cores, wordnet_relations
from parapivot.scores.learned.relations import NAMES
from parapivot.scores.pairs import Pairs
from parapivot.scores.swap.vocabulary import Vocabulary
from parapivot.scores.swap.word_features import Features, cosines, named

_SENSES = 4  # of each part of speech, give their synonyms
_NEAR_SENSES = 2  # also give the commonest words of broader and similar synsets
_NEAR = {"@", "&", "^", "$"}
_MIN_COUNT = 10  # of a candidate's lemma, in the monolingual text


def wordnet_lemmas(vocabulary: Vocabulary, folder: Path) -> sparse.csr_array:
    """For each lemma, the others that WordNet puts in or beside its commoner senses."""
    wordnet, rows = wordnet_relations(folder).wordnet, np.flatnonzero(vocabulary.is_content)
    words = vocabulary.words.take(rows).to_pylist()
    pairs = [(row, other) for row, word in zip(rows, words, strict=True) for other in _near_words(wordnet, word)]
    others = find(vocabulary.keys, phrase_keys([other for _, other in pairs]))
    firsts, seconds = vocabulary.lemma_ids[[row for row, _ in pairs]], vocabulary.lemma_ids[others]
    kept = (others >= 0) & (firsts != seconds) & (vocabulary.by_lemma(vocabulary.counts)[seconds] >= _MIN_COUNT)
    shape = vocabulary.lemma_count, vocabulary.lemma_count
    return sparse.csr_array((np.ones(kept.sum(), np.float32), (firsts[kept], seconds[kept])), shape)


def _near_words(wordnet: WordNet, word: str) -> Iterator[str]:
    for synset, rank in wordnet.senses(word).items():
        if rank < _SENSES and word in wordnet.words[synset]:
            yield from wordnet.words[synset]
            for symbol, other, _ in wordnet.pointers[synset] if rank < _NEAR_SENSES else ():
                if symbol in _NEAR:
                    yield from wordnet.words[other][:2]


@once
def _encoded(evidence: Evidence) -> Floats:
    return encode(evidence.phrases.to_pylist(), evidence.threads)


def pretrained_features(pairs: Pairs) -> Features:
    relations = wordnet_relations(pairs.evidence.sources.wordnet)
    texts = zip(*(side.to_pylist() for side in pairs.texts()), strict=True)
    related = np.array([relations.between(*cores(*pair)) for pair in texts], np.float32).reshape(-1, len(NAMES))
    encoder = {"cosine": cosines(_encoded(pairs.evidence), pairs.first, pairs.second)}
    return named("wordnet", dict(zip(NAMES, related.T, strict=True))) | named("encoder", encoder)
