"""The features that the pretrained model of `swap` has besides: from WordNet and the sentence encoder."""

import numpy as np

from parapivot.core.arrays import Floats, Ints, distinct
from parapivot.scores.evidence import Evidence, once
from parapivot.scores.learned.encoder import encode
from parapivot.scores.pairs import Pairs
from parapivot.scores.swap.features import key_words, profiles_of
from parapivot.scores.swap.senses import SenseComparer
from parapivot.scores.swap.word_features import Features, cosines, named


@once
def _encoded(evidence: Evidence) -> tuple[Floats, Ints]:
    """A vector for each lemma in the phrases, and its row for each word of the vocabulary."""
    vocabulary = profiles_of(evidence).vocabulary
    lemma_ids = distinct(vocabulary.lemma_ids[vocabulary.rows(evidence.words().word_keys)])
    words = vocabulary.words.take(vocabulary.commonest_forms()[lemma_ids]).to_pylist()
    return encode(words, evidence.threads), np.searchsorted(lemma_ids, vocabulary.lemma_ids).clip(max=len(words) - 1)


@once
def _senses(evidence: Evidence) -> SenseComparer:
    return SenseComparer(evidence.phrases.to_pylist(), evidence.sources.wordnet)


def pretrained_features(pairs: Pairs) -> Features:
    vectors, rows = _encoded(pairs.evidence)
    encoder = {"cosine": cosines(vectors, *(rows[words] for words in key_words(pairs)))}
    return named("wordnet", _senses(pairs.evidence).features(pairs.first, pairs.second)) | named("encoder", encoder)
