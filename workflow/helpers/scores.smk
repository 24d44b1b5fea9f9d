# What it takes to score pairs: the `Sources` and `Scoring` of parapivot.scores.sources.
# Each is left out unless one of the rule's methods needs it, so that it is neither made nor in the key.
from parapivot.core import shipped
from parapivot.corpus.datasets.pretrained import ENCODER, LANGUAGE_MODEL
from parapivot.language.facts import function_words
from parapivot.scores.models import MULTILINGUAL, RANKERS, model_kind

IS_ENGLISH = computed(lambda scope: base_language(scope.config.language) == "en")
WORDNET = dataset("wordnet", "folder")
SWAP_WORDNET = when(setting("swap.pretrained"), WORDNET)
FUNCTION_WORDS = computed(lambda scope: sorted(function_words(scope.config.language)))


def needs(methods, *kinds):
    return computed(lambda scope: not scope.experiment.needs(follow(methods, scope)).isdisjoint(kinds))


def trained_or_shipped(rule, folder, part=True):
    """`part` is the value of `rankers.retrain` that trains it, besides true."""
    trained = lambda scope: follow(unvaried(output_of(getattr(rules, rule))), scope)
    return when(lambda scope: scope.config.rankers.retrain in (True, part), trained, file(folder))


PAIR_MODELS = trained_or_shipped("gather_models", shipped.PAIR_MODELS)
MULTILINGUAL_MODELS = trained_or_shipped("gather_multilingual", shipped.MULTILINGUAL_MODELS, "languages")


def model_kinds(methods, scope):
    kinds = {name: model_kind(getattr(scope.config, name).pretrained) for name in RANKERS}
    kinds |= {} if follow(IS_ENGLISH, scope) else {"swap": MULTILINGUAL}
    return {name: kind for name, kind in kinds.items() if name in follow(methods, scope)}


def pretrained_settings(methods):
    """Those that are on, as an error should name them."""
    return lambda scope: " and ".join(
        f"{name}.pretrained" for name, kind in model_kinds(methods, scope).items() if kind == "pretrained"
    )


def own_scorers(methods, wire):
    def chosen(scope):
        return {scorer.name: scorer for scorer in scope.config.scorers if scorer.name in follow(methods, scope)}

    return each(chosen, wire)


def sources(methods, over="phrases", **more):
    """The methods pivot `over` the tables of phrases or of words."""
    pretrained = pretrained_settings(methods)
    usual = {
        "phrases": when(over == "phrases" or needs(methods, "phrases"), PHRASE_TABLES),
        "dictionary": when(over == "phrases" or needs(methods, "phrases"), DICTIONARY),
        "words": when(over == "words", WORD_TABLES),
        "labelled": when(needs(methods, "labelled"), LABELLED_TABLES),
        "text": when(needs(methods, "text"), TEXT),
        "unigrams": when(needs(methods, "text"), output_of(rules.unigrams)),
        "vectors": when(needs(methods, "vectors"), VECTORS),
        "scorers": own_scorers(methods, file(entry("file"))),
        "profile": when(needs(methods, "profile"), output_of(rules.profile_text)),
        "translations": when(needs(methods, "profile"), output_of(rules.profile_translations)),
        "models": when(needs(methods, "profile"), PAIR_MODELS),
        "multilingual": when(needs(methods, "profile"), when(IS_ENGLISH, None, otherwise=MULTILINGUAL_MODELS)),
        "wordnet": when(pretrained, WORDNET),
        "encoder": when(pretrained, model_files(ENCODER, lambda scope: f"set {pretrained(scope)} to false")),
    }
    return record(**{**usual, **({"multilingual": None} if "models" in more else {}), **more})


def scoring(methods):
    own_scorer = record(function=entry("function_name"), parameters=entry("parameters"), needs=entry("needs"))
    return record(
        methods=methods,
        language=setting("language"),
        tokenized=lambda scope: scope.experiment.tokenized,
        smoothing=setting("mipa.smoothing"),
        scorers=own_scorers(methods, own_scorer),
        min_label_count=when(needs(methods, "labelled"), setting("syntax.min_label_count")),
        width=when(needs(methods, "text"), setting("contexts.width")),
        held_out=when(needs(methods, "text"), HELD_OUT),
        monods=when(needs(methods, "signatures"), setting("monods")),
        seed=when(needs(methods, "signatures"), setting("seed")),
        models=when(needs(methods, "profile"), lambda scope: model_kinds(methods, scope)),
    )


def pivots_through_english(scope):
    return not follow(IS_ENGLISH, scope) and any(own.dataset for own in scope.config.dictionaries)
