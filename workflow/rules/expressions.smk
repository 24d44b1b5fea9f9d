rule phrase_features:
    """Describe how the words of each frequent phrase keep together, and what stands around it."""
    input:
        sources=sources(["swap"], phrases=BITEXT_TABLES, dictionary=None, models=None, wordnet=None, encoder=None),
    output:
        plan.keyed("phrase_features", "features.parquet"),
    log:
        plan.log("phrase_features"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("scores.expressions.features.phrase_features"),
        scoring=scoring(["swap"]),
    run:
        plan.execute(wildcards.key, threads)


rule find_expressions:
    """List the phrases of several words for which a small lexicon has room."""
    input:
        features=output_of(rules.phrase_features),
        model=trained_or_shipped("train_expressions", shipped.PHRASE_MODELS),
        dictionary=DICTIONARY,
        wordnet=SWAP_WORDNET,
    output:
        plan.keyed("find_expressions", "expressions.parquet"),
    log:
        plan.log("find_expressions"),
    resources:
        mem_mb=plan.memory(per_megabyte=5),
        runtime=plan.minutes(),
    params:
        function=Function("scores.expressions.choice.find_expressions"),
        language=setting("language"),
    run:
        plan.execute(wildcards.key, threads)


EXPRESSIONS = output_of(rules.find_expressions)
