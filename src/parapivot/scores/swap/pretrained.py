"""The features that the pretrained model of `swap` has besides: from WordNet and the sentence encoder."""

from parapivot.core.arrays import Floats
from parapivot.scores.evidence import Evidence, once
from parapivot.scores.learned.encoder import encode
from parapivot.scores.pairs import Pairs
from parapivot.scores.swap.senses import SenseComparer
from parapivot.scores.swap.word_features import Features, cosines, named


@once
def _encoded(evidence: Evidence) -> Floats:
    return encode(evidence.phrases.to_pylist(), evidence.threads)


@once
def _senses(evidence: Evidence) -> SenseComparer:
    return SenseComparer(evidence.phrases.to_pylist(), evidence.sources.wordnet)


def pretrained_features(pairs: Pairs) -> Features:
    encoder = {"cosine": cosines(_encoded(pairs.evidence), pairs.first, pairs.second)}
    return named("wordnet", _senses(pairs.evidence).features(pairs.first, pairs.second)) | named("encoder", encoder)
