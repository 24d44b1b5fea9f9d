rule mipa_tables:
    """MIPA's rankings, correlations and examples."""
    input:
        sources=sources(mipa_methods, over="words"),
        rated_pairs=ratings_for("pairs"),
        rated_lists=ratings_for("lists"),
    output:
        plan.keyed("mipa_tables", "examples.tsv"),
    log:
        plan.log("mipa_tables"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.mipa2017.tables.mipa_tables"),
        scoring=scoring(mipa_methods),
        correct=setting("evaluation.correct"),
        words=setting("evaluation.examples.words"),
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)


rule mipa_sts:
    """MIPA's test on sentence similarity."""
    input:
        sources=sources(mipa_methods, over="words"),
        sts=dataset(setting("evaluation.sts"), "folder"),
    output:
        plan.keyed("mipa_sts", "sts.tsv", "sts_comparisons.tsv", "claims.tsv"),
    log:
        plan.log("mipa_sts"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.mipa2017.sts.mipa_sts"),
        scoring=scoring(mipa_methods),
        dropped_words=when(setting("evaluation.sts_stop_words"), FUNCTION_WORDS, otherwise=[]),
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)
