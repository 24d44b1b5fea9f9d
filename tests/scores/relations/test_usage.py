import numpy as np

from parapivot.scores.relations.usage import meetings, usage_of
from parapivot.scores.relations.words import words_of


def test_meetings_against_a_count_by_hand(pairs_in):
    sentences = ["hot and cold", "cold or hot", "hot , cold", "hot cold", "hot in the very cold", "hot", "cold", "cold"]
    pairs = pairs_in([(sentence, sentence) for sentence in sentences], [("hot", "cold")])
    words = words_of(pairs.evidence).texts
    met = meetings(usage_of(pairs.evidence), np.array([words.index("hot")]), np.array([words.index("cold")]))
    assert met["sampled"] == 6 and met["sentence"] == 5 and met["and"] == 1 and met["or"] == 1
