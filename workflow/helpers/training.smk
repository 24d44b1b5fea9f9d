# Wires to the corpora on which the rankers are trained.


def in_corpus(bitexts, wire, scope):
    """As a user's corpus comes: without other text."""
    alone = {"monolingual": [], "judgments": [], "contexts.from_bitexts": True, "vectors.file": None}
    return follow(varied({**alone, "bitexts": [bitext.model_dump() for bitext in bitexts]}, wire), scope)


def slices(scope):
    def first(pairs):
        return [bitext.model_copy(update={"max_pairs": pairs}) for bitext in scope.config.bitexts]

    return [first(pairs) for pairs in scope.config.learned.slices]


def features_of(bitexts, scope):
    return in_corpus(bitexts, output_of(rules.rated_features, judgments=follow(TRAINING_RATINGS, scope)), scope)


def in_each_corpus(rule, english_only):
    def steps(scope):
        return {
            corpus.name: follow(varied(corpus.set, output_of(rule, corpus=corpus.name)), scope)
            for corpus in scope.config.swap.corpora
            if follow(varied(corpus.set, IS_ENGLISH), scope) or not english_only
        }

    return required(steps, "`swap.corpora` has no English corpus to train on.", "See docs/swap.md.")
