# What it takes to score pairs: the `Sources` and `Scoring` of parapivot.scores.sources.
# Each is left out unless one of the rule's methods needs it, so that it is neither made nor in the key.
from parapivot.scores.learned import MODELS, model_name
from parapivot.scores.swap import MODELS as SWAP_MODELS

RANKER = computed(lambda scope: model_name(scope.config.learned.pretrained))
WORDNET = dataset("wordnet", "folder")
SWAP_MODEL = file(lambda scope: SWAP_MODELS / f"{model_name(scope.config.swap.pretrained)}.json")
SWAP_WORDNET = when(setting("swap.pretrained"), WORDNET)


def needs(methods, *kinds):
    return computed(lambda scope: not scope.experiment.needs(follow(methods, scope)).isdisjoint(kinds))


def wordnet_and_encoder(scope):
    """What the pretrained models need. The encoder is no input, since the code fixes its revision."""
    scope.experiment.files.fetch_encoder()
    return follow(WORDNET, scope)


def is_pretrained(methods, config):
    return ("learned" in methods and config.learned.pretrained) or ("swap" in methods and config.swap.pretrained)


def own_scorers(methods, wire):
    def chosen(scope):
        return {scorer.name: scorer for scorer in scope.config.scorers if scorer.name in follow(methods, scope)}

    return each(chosen, wire)


def sources(methods, over="phrases", **more):
    """The methods pivot `over` the tables of phrases or of words."""
    usual = {
        "phrases": when(over == "phrases" or needs(methods, "phrases"), PHRASE_TABLES),
        "words": when(over == "words" or needs(methods, "words"), WORD_TABLES),
        "labelled": when(needs(methods, "labelled"), LABELLED_TABLES),
        "text": when(needs(methods, "text"), TEXT),
        "unigrams": when(needs(methods, "text"), output_of(rules.unigrams)),
        "vectors": when(needs(methods, "vectors"), VECTORS),
        "scorers": own_scorers(methods, file(entry("file"))),
        "ranker": when(needs(methods, "ranker"), file(lambda scope: MODELS / f"{follow(RANKER, scope)}.json")),
        "profiles": when(needs(methods, "profiles"), output_of(rules.profile_words)),
        "swap_model": when(needs(methods, "profiles"), SWAP_MODEL),
        "wordnet": when(lambda scope: is_pretrained(follow(methods, scope), scope.config), wordnet_and_encoder),
    }
    return record(**{**usual, **more})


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
        model=when(needs(methods, "ranker"), record(name=RANKER)),
    )
