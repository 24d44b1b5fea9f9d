rule sweep_table:
    """Compare the variants of a sweep."""
    input:
        scores=each_variant(computed(measured)),
        data=when(setting("sweep.whole_lists"), SUBSTITUTE_DATA),
    output:
        plan.keyed("sweep_table"),
    log:
        plan.log("sweep_table"),
    resources:
        mem_mb=plan.memory(per_megabyte=0),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.sweep.sweep_table"),
        variants=computed(variant_columns),
        methods=in_any_variant(swept_methods),
        development=setting("sweep.development"),
        pairs=setting("evaluation.pairs"),
        lists=setting("evaluation.lists"),
        correct=setting("evaluation.correct"),
        min_swap=when(setting("sweep.whole_lists"), setting("lexicon.min_swap")),
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)
