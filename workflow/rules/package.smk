# What the package ships with. The target `rankers` makes it all.
SWAP_MODELS = [varied({"swap.pretrained": own}, output_of(rules.train_swap)) for own in (False, True)]
TRAINING_MODEL = model_files(LANGUAGE_MODEL, "leave out the target `rankers`")


rule gather_models:
    """Put the trees of `swap`, `learned` and `relation` into one folder."""
    input:
        trained=joined(*SWAP_MODELS, output_of(rules.train_learned), varied(AS_BUILT, output_of(rules.train_relations))),
    output:
        plan.keyed("gather_models", "swap-corpus-only.json"),
    log:
        plan.log("gather_models"),
    resources:
        mem_mb=plan.memory(per_megabyte=0),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.training.package.gather_models"),
    run:
        plan.execute(wildcards.key, threads)


rule train_expressions:
    """Fit the trees that tell expressions from other phrases to what the dictionaries list, and to ratings."""
    input:
        features=as_bundled(output_of(rules.phrase_features)),
        dictionary=as_bundled(required(DICTIONARY, "`rankers.english` has no dictionary.", "See docs/training.md.")),
        wordnet=WORDNET,
        everyday=EVERYDAY,
        ratings=file(required(setting("rankers.phrases"), "`rankers.phrases` is not set.", "See docs/training.md.")),
    output:
        plan.keyed("train_expressions", "expression.json"),
    log:
        plan.log("train_expressions"),
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.training.expressions.train_expressions"),
        seed=setting("seed"),
    run:
        plan.execute(wildcards.key, threads)


rule bundle_english:
    """Give the compact English lexicon its usage and its thesaurus."""
    input:
        compact=as_bundled(output_of(rules.cut_lexicon)),
        profile=as_bundled(output_of(rules.profile_text)),
        wordnet=WORDNET,
        encoder=model_files(ENCODER, "leave out the target `rankers`"),
        language_model=TRAINING_MODEL,
        data=SUBSTITUTE_DATA,
    output:
        plan.keyed("bundle_english", "lexicon.json", "entries.parquet", "thesaurus.parquet", "profile/"),
    log:
        plan.log("bundle_english"),
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.training.package.bundle_english"),
    run:
        plan.execute(wildcards.key, threads)
