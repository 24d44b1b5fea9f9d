def swept_methods(scope):
    """`learned` has seen the ratings, so only its own report, which holds them out, may evaluate it."""
    return [name for name in scope.experiment.methods if name not in ("learned", "swap")]


rule sweep_table:
    """Compare the variants of a sweep."""
    input:
        scores=each_variant(output_of(rules.score_judgments, methods=swept_methods)),
    output:
        plan.keyed("sweep_table", "sweep.tsv"),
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
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)
