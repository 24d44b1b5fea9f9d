# Wires to the corpora on which the rankers are trained.


def in_corpus(bitexts, wire, scope):
    """As a user's corpus comes: without other text."""
    alone = {
        "dictionaries": [],
        "monolingual": [],
        "judgments": [],
        "contexts.from_bitexts": True,
        "vectors.file": None,
    }
    return follow(varied({**alone, "bitexts": [bitext.model_dump() for bitext in bitexts]}, wire), scope)


def in_slices(wire):
    """One for each of `learned.slices`."""

    def steps(scope):
        firsts = [
            [own.model_copy(update={"max_pairs": pairs}) for own in scope.config.bitexts]
            for pairs in scope.config.learned.slices
        ]
        return [in_corpus(bitexts, wire, scope) for bitexts in firsts]

    return computed(steps)


def in_each_corpus(rule, english_only):
    """The pretrained model of `swap` learns from the first two corpora alone."""

    def steps(scope):
        return {
            corpus.name: follow(varied(corpus.set, output_of(rule, corpus=corpus.name)), scope)
            for corpus in scope.config.swap.corpora[: 2 if scope.config.swap.pretrained else None]
            if follow(varied(corpus.set, IS_ENGLISH), scope) or not english_only
        }

    return required(steps, "`swap.corpora` has no English corpus to train on.", "See docs/training.md.")


def as_bundled(wire):
    return varied(lambda scope: {**scope.config.rankers.english, "judgments": [], "rankers.retrain": True}, wire)
