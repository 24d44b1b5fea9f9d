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


def in_each_corpus(rule):
    """The pretrained model of `swap` learns from the first two corpora alone."""

    def steps(scope):
        return {
            corpus.name: follow(varied(corpus.set, output_of(rule, corpus=corpus.name)), scope)
            for corpus in scope.config.swap.corpora[: 2 if scope.config.swap.pretrained else None]
        }

    return required(steps, "`swap.corpora` is empty.", "See docs/training.md.")


def in_each_language(wire):
    """As each bundled lexicon of `rankers.languages` is built, by its language."""

    def steps(scope):
        retrain = {"judgments": [], "rankers.retrain": scope.config.rankers.retrain or "languages"}
        return {own["language"]: follow(varied(own | retrain, wire), scope) for own in scope.config.rankers.languages}

    return required(steps, "`rankers.languages` is empty.", "See docs/training.md.")


def outside_english(rule):
    """In each of those, and in `swap.other_corpora`."""

    def steps(scope):
        bundled = in_each_language(output_of(rule, corpus=lambda scope: f"bundled-{scope.config.language}"))
        others = {
            own.name: varied(own.set, output_of(rule, corpus=own.name)) for own in scope.config.swap.other_corpora
        }
        return follow(bundled, scope) | {name: follow(wire, scope) for name, wire in others.items()}

    return computed(steps)


def as_bundled(wire):
    return varied(lambda scope: {**scope.config.rankers.english, "judgments": [], "rankers.retrain": True}, wire)


def similarities(scope):
    """In each bundled lexicon's language that Multi-SimLex has."""
    table = when(lambda scope: scope.config.language in ("es", "fr"), output_of(rules.similarity_table), otherwise=[])
    return follow(in_each_language(table), scope)


def sense_labels(name):
    folder = required(setting("rankers.senses"), "`rankers.senses` is not set.", "See docs/training.md.")
    return file(lambda scope: f"{follow(folder, scope)}/{name}")
