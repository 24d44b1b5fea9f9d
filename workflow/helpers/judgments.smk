# Wires to ratings and studies.


def needs_parser(scope):
    """The labels of a set's sentences can be compared with the bitexts' only if spaCy gave those."""
    has_trees = all(corpus.trees for corpus in scope.experiment.corpora)
    has_sentences = scope.entry.dataset in ("swords", "substitution-judgments")
    return has_sentences and scope.given.get("parsed") and not has_trees


def judged_substitutions(scope):
    return [entry for entry in scope.config.judgments if entry.dataset == "substitution-judgments"]


def set_name(scope):
    """That data set has only one."""
    return scope.entry.dataset if scope.entry in judged_substitutions(scope) else scope.entry.name


def ratings(parsed=False):
    """Of one entry of `judgments`."""
    study, public = output_of(rules.read_study, parsed=parsed), output_of(rules.read_public_ratings, parsed=parsed)
    return when(SAMPLE, study, otherwise=public)


def ratings_for(role):
    """Those that `evaluation.pairs` or `evaluation.lists` names."""
    return for_entry(lambda scope: scope.experiment.judgments_for(role), ratings())


def all_ratings(methods):
    listed = each(lambda scope: scope.config.judgments, ratings(parsed=needs(methods, "labelled")))
    return required(listed, "There are no `judgments` to evaluate against.", "List some in the config.")


def sampling_methods(scope):
    """`pmi` brings the counts of phrases in the running text."""
    return [name for name in ("bip", "syntbip") if name in scope.experiment.methods] + ["pmi"]


def in_outside_text(wire):
    """A study's phrases must occur in text other than the bitexts, if there is any."""
    return varied(lambda scope: {"contexts.from_bitexts": not scope.config.monolingual, "judgments": []}, wire)


def studies(scope):
    return {entry.name: entry for entry in scope.config.judgments if scope.experiment.sample_of(entry)}


def has_rated_pairs(scope):
    return any(entry.name == scope.config.evaluation.pairs for entry in scope.config.judgments)
